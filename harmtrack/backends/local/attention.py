"""Attention over many sequences packed into one row, with their keys and values in pages.

transformers calls `packed_attention` in place of its own attention function, so the rest of each
architecture runs unchanged. A step is one forward pass.
"""

from collections import abc
from collections.abc import Collection
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, scaled_dot_product_attention

from harmtrack.backends.local.linear import BlockLinear
from harmtrack.backends.local.scheduler import PAGE, Sequence, Step

#: Arguments that reach an attention function and have no bearing on its result.
_HARMLESS = {"dropout", "position_ids", "cache_position", "use_cache", "output_router_logits"}


class UnsupportedError(Exception):
    """The engine cannot reproduce this model's outputs, so a slower back end must run it."""


class Cache:
    """Each layer's keys and values, in pools shaped (page, head, position in page, feature)."""

    def __init__(self, capacity: int, opening: abc.Sequence[Tensor] = ()) -> None:
        #: The keys and values of the tokens that all prompts begin with, as (head, position,
        #: feature) for each pool. They are held once, and read once in a step.
        self.opening = opening
        self.opening_length = opening[0].shape[1] if opening else 0
        self._capacity = capacity
        self._pools: list[Tensor] = []
        self._in_first_step = 0

    @property
    def bytes_per_page(self) -> int:
        return sum(pool[0].nbytes for pool in self._pools)

    def pool(self, number: int, like: Tensor) -> Tensor:
        """Get or create a pool. Pools are numbered in order of use: a layer's keys, then values."""
        if number == len(self._pools):
            _, heads, _, features = like.shape
            # On a CPU, the pages that are never written take no memory.
            pool = like.new_empty(self._capacity, heads, PAGE, features)
            pool[: self._in_first_step].zero_()
            # Keys are stored transposed, which makes their product with a query 4 times as fast.
            self._pools.append(pool if number % 2 else pool.view(-1, heads, features, PAGE).mT)
        return self._pools[number]

    def states_of(self, sequence: Sequence) -> list[Tensor]:
        """A sequence's keys and values, in the form of `opening`."""
        return [_joined(pool[sequence.pages])[:, : sequence.cached] for pool in self._pools]

    def prepare(self, fills: list[tuple[int, int | None]]) -> None:
        """Copy or clear a step's new pages. Unwritten memory may hold NaN, which no mask hides."""
        self._in_first_step = len(fills)
        origins: dict[int, int | None] = {}
        for page, source in fills:
            origins[page] = None if source is None else origins.get(source, source)
        if not (origins and self._pools):
            return
        copies = {page: source for page, source in origins.items() if source is not None}
        to, source, clear = (
            torch.tensor(list(pages), dtype=torch.long, device=self._pools[0].device)
            for pages in (copies, copies.values(), origins.keys() - copies)
        )
        for pool in self._pools:
            pages = pool.as_strided((len(pool), pool.stride(0)), (pool.stride(0), 1))
            pages.index_copy_(0, to, pages.index_select(0, source)).index_fill_(0, clear, 0)


class Batch:
    """The tensors that describe one forward pass, computed once and used by every layer."""

    def __init__(self, step: Step, cache: Cache, device: torch.device) -> None:
        def tensor(values: list[int]) -> Tensor:
            return torch.tensor(values, dtype=torch.long, device=device)

        cache.prepare(step.fills)
        self._cache = cache
        self._pools_used = 0
        self.windows: set[int | None] = set()
        spots = [(s, at) for s, count in step.work for at in range(s.cached, s.cached + count)]
        self.tokens = tensor([s.tokens[at] for s, at in spots])
        places = tensor([at for _, at in spots])
        self.positions = places + cache.opening_length
        self._pages = tensor([s.pages[at // PAGE] for s, at in spots])
        self._offsets = places % PAGE

        # Sequences with one new token are served together, page by page. Other sequences' pages lie
        # in the same slice of the pool, so their results go to a spare row, which is dropped.
        singles = [s for s, count in step.work if count == 1]
        self._singles = len(singles)
        in_use = max((max(s.pages) + 1 for s in singles), default=0)
        rows, ages = [len(singles)] * in_use, [0] * in_use
        for row, sequence in enumerate(singles):
            for number, page in enumerate(sequence.pages):
                rows[page], ages[page] = row, sequence.cached - number * PAGE
        self._rows = tensor(rows)
        self._owned = tensor([page for s in singles for page in s.pages])
        self._firsts = tensor([*accumulate((len(s.pages) for s in singles), initial=0)][:-1])
        self._ages = tensor(ages)[:, None, None, None] - torch.arange(PAGE, device=device)
        self._products = _SmallProducts()
        self._biases: dict[int | None, Tensor] = {}
        self._chunks = [(tensor(s.pages), s.cached, n) for s, n in step.work if n > 1]

    def attend(
        self, query: Tensor, key: Tensor, value: Tensor, scale: float, window: int | None
    ) -> Tensor:
        """One layer's attention, from (1, head, token, feature) to (1, token, head, feature)."""
        self.windows.add(window)
        opening = self._cache.opening[self._pools_used : self._pools_used + 2]
        keys, values = self._remember(key), self._remember(value)
        queries = query[0].transpose(0, 1) * scale
        parts = [self._decode(queries, keys, values, opening, window)] if self._singles else []
        start = self._singles
        for pages, cached, count in self._chunks:
            context = [_joined(pool[pages]) for pool in (keys, values)]
            if opening:
                context = [torch.cat(both, 1) for both in zip(opening, context, strict=True)]
            seen = self._cache.opening_length + cached
            parts.append(_prefill(queries[start : start + count], context, seen, window))
            start += count
        return (torch.cat(parts) if self._chunks else parts[0])[None]

    def _remember(self, states: Tensor) -> Tensor:
        pool = self._cache.pool(self._pools_used, states)
        self._pools_used += 1
        pool[self._pages, :, self._offsets] = states[0].transpose(0, 1)
        return pool

    def _decode(
        self,
        queries: Tensor,
        keys: Tensor,
        values: Tensor,
        opening: abc.Sequence[Tensor],
        window: int | None,
    ) -> Tensor:
        """Attend for the sequences with one new token: score each page, then merge by sequence."""
        rows, count, groups = self._rows, self._singles, keys.shape[1]
        keys, values = keys[: len(rows)], values[: len(rows)]
        if window not in self._biases:
            self._biases[window] = torch.where(_visible(self._ages, window), 0.0, -1e30)
        # The spare row is used only if a sequence has several new tokens, so `queries` has it.
        page_queries = queries.index_select(0, rows).unflatten(1, (groups, -1))
        # In half precision the scores of some models would overflow.
        scores = self._products(page_queries.float(), keys.mT.float()).add_(self._biases[window])

        page_peaks = scores.amax(-1, keepdim=True)
        peaks = page_peaks.new_full((count + 1, *page_peaks.shape[1:]), -torch.inf)
        peaks.scatter_reduce_(0, rows.view(-1, 1, 1, 1).expand_as(page_peaks), page_peaks, "amax")
        if opening:
            early = self._opening_scores(queries[:count], opening[0], window)
            peaks[:count].clamp_(min=early.amax(-1, keepdim=True))
        weights = _exponentials(scores.sub_(peaks[rows]))
        totals = self._by_owner(weights.sum(-1, keepdim=True))
        merged = self._by_owner(self._products(weights.to(values.dtype), values).float())
        if opening:
            weights = _exponentials(early.sub_(peaks[:count]))
            totals += weights.sum(-1, keepdim=True)
            merged += torch.einsum("sghp,gpf->sghf", weights.to(values.dtype), opening[1])
        return merged.div_(totals).flatten(1, 2).to(values.dtype)

    def _opening_scores(self, queries: Tensor, keys: Tensor, window: int | None) -> Tensor:
        """Scores against the shared opening, as (sequence, group, head in group, position)."""
        grouped = queries.unflatten(1, (len(keys), -1))
        scores = torch.einsum("sghf,gpf->sghp", grouped.float(), keys.float())
        if window is None:
            return scores
        earlier = torch.arange(keys.shape[1], device=keys.device)
        ages = self.positions[: len(queries), None, None, None] - earlier
        return scores.masked_fill_(~_visible(ages, window), -1e30)

    def _by_owner(self, pages: Tensor) -> Tensor:
        """Sum each sequence's pages. `index_add_` is slower, and on a GPU sums in any order."""
        sums = embedding_bag(self._owned, pages.flatten(1), self._firsts, mode="sum")
        return sums.unflatten(1, pages.shape[1:])


def logits_of(model: Any, batch: Batch, rows: Collection[int]) -> Tensor:
    """Run one forward pass, and return the logits at the positions `rows` of the batch."""
    # Keep at least one row, since not every matrix product takes an empty input.
    kept = batch.tokens.new_tensor([*rows] or [0])
    return model(**_inputs(batch), logits_to_keep=kept).logits[0, : len(rows)]


def likeliest(model: Any, head: BlockLinear, batch: Batch, rows: Collection[int]) -> list[int]:
    """The argmax of `logits_of`, found without holding all the logits in memory."""
    states = model.base_model(**_inputs(batch))[0]
    return head.argmax(states[0, [*rows]]).tolist() if rows else []


def packed_attention(
    module: torch.nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    *,
    batch: Batch | None = None,
    scaling: float | None = None,
    sliding_window: int | None = None,
    **options: Any,
) -> tuple[Tensor, None]:
    unknown = [
        k for k, v in options.items() if k not in _HARMLESS and v is not None and v is not False
    ]
    if unknown or attention_mask is not None or batch is None:
        raise UnsupportedError(f"its attention needs {', '.join(unknown) or 'its own mask'}")
    scale = query.shape[-1] ** -0.5 if scaling is None else scaling
    return batch.attend(query, key, value, scale, sliding_window), None


class _SmallProducts:
    """`a @ b` for thousands of small matrices at once. It caches indices for each shape of `a`."""

    def __init__(self) -> None:
        self._bags: dict[torch.Size, tuple[Tensor, Tensor]] = {}

    def __call__(self, a: Tensor, b: Tensor) -> Tensor:
        if a.device.type != "cpu" or a.dtype != torch.float32:
            return a @ b
        # BLAS takes longer to start a small product than to compute it. A row of the result is a
        # weighted sum of rows of `b`, which `embedding_bag` computes at about the speed of memory.
        if a.shape not in self._bags:
            self._bags[a.shape] = _bags(a.shape)
        rows, starts = self._bags[a.shape]
        table = b.flatten(end_dim=-2)
        sums = embedding_bag(rows, table, starts, mode="sum", per_sample_weights=a.flatten())
        return sums.view(*a.shape[:-1], -1)


def _joined(pages: Tensor) -> Tensor:
    """Reshape (page, head, position in page, feature) to (head, position, feature)."""
    return pages.transpose(0, 1).flatten(1, 2)


def _exponentials(scores: Tensor) -> Tensor:
    """`exp`, in place. Tiny results become 0, as a CPU is far slower on subnormal numbers."""
    return torch.threshold_(scores.clamp_(min=-60).exp_(), 1e-26, 0)


def _prefill(queries: Tensor, context: list[Tensor], cached: int, window: int | None) -> Tensor:
    positions = torch.arange(cached + len(queries), device=queries.device)
    keys, values = (states[None, :, : len(positions)] for states in context)
    mask = _visible(positions[cached:, None] - positions, window)
    return scaled_dot_product_attention(
        queries.transpose(0, 1)[None], keys, values, mask, scale=1.0, enable_gqa=True
    )[0].transpose(0, 1)


def _visible(ages: Tensor, window: int | None) -> Tensor:
    """Whether a token attends to a key that is `ages` positions behind it."""
    return ages >= 0 if window is None else (ages >= 0) & (ages < window)


def _bags(shape: torch.Size) -> tuple[Tensor, Tensor]:
    """For each element of `a`, the row of `b` that it scales; and where each row of `a` starts."""
    *batch, _, inner = shape
    rows = torch.arange(shape[:-2].numel() * inner, dtype=torch.int32).view(*batch, 1, inner)
    return rows.expand(shape).flatten(), torch.arange(0, shape.numel(), inner, dtype=torch.int32)


def _inputs(batch: Batch) -> dict[str, Any]:
    tokens, positions = batch.tokens[None], batch.positions[None]
    return {"input_ids": tokens, "position_ids": positions, "use_cache": False, "batch": batch}
