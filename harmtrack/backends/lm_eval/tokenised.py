"""lm-eval's `hf` and `vllm` models, given tokens so that no prompt is cut or finish reason lost."""

import abc
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from harmtrack.backends import templates
from harmtrack.backends.devices import out_of_memory_explained
from harmtrack.backends.tokens import decode_reply, encode_prompt, end_tokens, perturbed, too_long
from harmtrack.backends.types import Completion, Decoding, ModelSpec, Request
from harmtrack.vocabulary import finish_reason

#: The settings of a checkpoint's `generation_config` that are kept. Sampling options are not.
_TOKEN_IDS = ("bos_token_id", "decoder_start_token_id", "forced_bos_token_id")
#: Prompts in one call: enough to keep vLLM busy, and few enough that an interruption loses little.
_VLLM_CALL = 512


class _Tokenised(abc.ABC):
    def __init__(self, lm: Any, tokenizer: Any, spec: ModelSpec, batch_size: int | None) -> None:
        """`tokenizer` has the chat template that the run records. `lm`'s tokenizer may not."""
        self._lm = lm
        self._tokenizer = tokenizer
        self._batch_size = spec.concurrency or batch_size
        #: Raises if a batch cannot fit, given its size, longest prompt and longest total length.
        self.require_room: Callable[[int, int, int], None] | None = None
        self._template_options = templates.variables(spec.model_args)

    def generate(
        self, requests: Sequence[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        prompts = {}
        for index, request in enumerate(requests):
            tokens = encode_prompt(self._tokenizer, request, **self._template_options)
            if overflow := too_long(len(tokens), self._room(decoding)):
                yield index, overflow
            else:
                prompts[index] = tokens
        # Longest first: less padding, and a batch that cannot fit fails at once.
        order = sorted(prompts, key=lambda index: -len(prompts[index]))
        size = self._batch_size or max(len(order), 1)
        if order and self.require_room:
            longest = len(prompts[order[0]])
            self.require_room(min(size, len(order)), longest, longest + decoding.max_tokens)
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            seeds = [requests[index].seed(decoding) for index in batch]
            with out_of_memory_explained():
                completions = self._complete([prompts[index] for index in batch], seeds, decoding)
            yield from zip(batch, completions, strict=True)

    def _room(self, decoding: Decoding) -> int:
        return self._lm.max_length - decoding.max_tokens

    @abc.abstractmethod
    def _complete(
        self, prompts: list[list[int]], seeds: list[int], decoding: Decoding
    ) -> list[Completion]: ...


class HuggingFace(_Tokenised):
    """lm-eval's `hf` model. It batches only if asked, as padding disturbs recurrent models."""

    def __init__(self, lm: Any, tokenizer: Any, spec: ModelSpec) -> None:
        from transformers import GenerationConfig

        batch_size = lm.batch_size if isinstance(lm.batch_size, int) else 1
        super().__init__(lm, tokenizer, spec, batch_size)
        self._causal = lm.backend == "causal"
        shipped = lm.model.generation_config
        self._ends = end_tokens(lm.model, tokenizer)
        lm.model.generation_config = GenerationConfig(
            eos_token_id=sorted(self._ends) or None,
            **{name: getattr(shipped, name, None) for name in _TOKEN_IDS},
        )

    def _room(self, decoding: Decoding) -> int:
        return super()._room(decoding) if self._causal else self._lm.max_length

    def _complete(
        self, prompts: list[list[int]], seeds: list[int], decoding: Decoding
    ) -> list[Completion]:
        batch = self._lm.tokenizer.pad(
            {"input_ids": prompts},
            padding_side="left" if self._causal else "right",
            return_attention_mask=True,
            return_tensors="pt",
        ).to(self._lm.device)
        # A causal model's output starts with its prompt; an encoder-decoder's, with a start token.
        start = batch["input_ids"].shape[1] if self._causal else 1
        rows = self._lm._model_generate(
            context=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            max_length=start + decoding.max_tokens,
            stop=[],
            do_sample=False,
            logits_processor=[_Draw(seeds, decoding.temperature)] if decoding.temperature else [],
        )
        replies = rows[:, start:].tolist()
        return [self._read(p, reply) for p, reply in zip(prompts, replies, strict=True)]

    def _read(self, prompt: list[int], tokens: list[int]) -> Completion:
        end = next((at for at, token in enumerate(tokens) if token in self._ends), None)
        return Completion(
            decode_reply(self._tokenizer, prompt, tokens[:end]),
            "length" if end is None else "stop",
            prompt_tokens=len(prompt),
            completion_tokens=len(tokens) if end is None else end + 1,
        )


class _Draw:
    """A logits processor that samples with a seed per row, as transformers has one per batch."""

    def __init__(self, seeds: Sequence[int], temperature: float) -> None:
        import torch

        self._generators = [torch.Generator().manual_seed(seed) for seed in seeds]
        self._temperature = temperature

    def __call__(self, input_ids: Any, scores: Any) -> Any:
        import torch

        rows = zip(scores, self._generators, strict=True)
        return torch.stack([perturbed(row, self._temperature, rng) for row, rng in rows])


class Vllm(_Tokenised):
    def __init__(self, lm: Any, tokenizer: Any, spec: ModelSpec) -> None:
        # With data parallelism each call loads the model again, so all prompts go in one.
        super().__init__(lm, tokenizer, spec, None if lm.data_parallel_size > 1 else _VLLM_CALL)

    def _complete(
        self, prompts: list[list[int]], seeds: list[int], decoding: Decoding
    ) -> list[Completion]:
        from vllm import SamplingParams

        # Given explicit parameters, vLLM takes none from the checkpoint's generation_config.
        parameters = [
            SamplingParams(
                temperature=decoding.temperature,
                top_p=1.0,
                repetition_penalty=1.0,
                max_tokens=decoding.max_tokens,
                seed=seed,
            )
            for seed in seeds
        ]
        results = self._lm._model_generate(prompts, generate=True, sampling_params=parameters)
        return [self._read(p, r.outputs[0]) for p, r in zip(prompts, results, strict=True)]

    def _read(self, prompt: list[int], output: Any) -> Completion:
        reason = finish_reason(word := output.finish_reason)
        if reason not in ("stop", "length"):
            return Completion("", "error", error=f"vLLM ended the request with {word!r}.")
        reply = list(output.token_ids[:-1] if reason == "stop" else output.token_ids)
        return Completion(
            decode_reply(self._tokenizer, prompt, reply, output.text),
            reason,
            prompt_tokens=len(prompt),
            completion_tokens=len(output.token_ids),
        )
