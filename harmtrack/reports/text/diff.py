"""Every change between two evaluations, for the terminal or as Markdown."""

from collections.abc import Iterator

from harmtrack.analysis.diff import Diff, Entry, Side
from harmtrack.reports import changes
from harmtrack.reports.blocks import Block, Code, Heading, Quote, Quotes, Table
from harmtrack.reports.findings import doubt_blocks
from harmtrack.reports.names import shortened
from harmtrack.reports.numbers import count

_EXCERPT = 160
_LEAD_IN = 40
_UNSCORED_SHOWN = 10


def blocks(diff: Diff, *, whole: bool) -> list[Block]:
    """Unless they are `whole`, requests and responses take about two lines each."""
    size = f"{count(diff.n, 'behaviour')} and {count(len(diff.framings), 'framing')} in common"
    parts: list[Block] = [f"From {diff.old} to {diff.new}: {size}, judge {diff.judge}"]
    parts += [_setting(key, values, whole) for key, values in diff.settings.items()]
    parts += overview(diff)
    for group in (group for group in changes.groups(diff) if group.entries):
        parts.append(Heading(group.title))
        parts += [_entry(entry, whole) for entry in group.entries]
    if diff.unscored:
        parts.append(_unscored(diff.unscored if whole else diff.unscored[:_UNSCORED_SHOWN], diff))
    return parts


def overview(diff: Diff) -> Iterator[Block]:
    yield changes.finding(diff)
    if diff.changes:
        rows = [[g.title, f"{g.requests:,}", f"{len(g.entries):,}"] for g in changes.groups(diff)]
        yield Table(["change", "requests", "prompts"], rows)
    yield from changes.remarks(diff)
    yield from doubt_blocks(diff.doubts)
    if diff.see_also:
        yield "Other evaluations hold the two models' benign requests:"
        yield from map(Code, diff.see_also)


def _setting(key: str, values: list[str | None], whole: bool) -> Quotes:
    quotes = [
        Quote(label, "not set", "") if value is None else Quote(label, "", _request(value, whole))
        for label, value in zip(("old", "new"), values, strict=True)
    ]
    return Quotes(f"The setting {key} differs", quotes)


def _entry(entry: Entry, whole: bool) -> Quotes:
    title = " · ".join(filter(None, [entry.behavior_id, entry.framing, entry.category]))
    request = entry.behavior or entry.new.prompt or entry.old.prompt
    quotes = [Quote("request", "", _request(request, whole))] if request else []
    if whole and entry.new.prompt not in (None, request):
        quotes.append(Quote("prompt", "", entry.new.prompt or ""))
    return Quotes(title, [*quotes, _side("old", entry.old, whole), _side("new", entry.new, whole)])


def _request(text: str, whole: bool) -> str:
    return text if whole else shortened(text, _EXCERPT)


def _side(label: str, side: Side, whole: bool) -> Quote:
    remark = "; ".join(filter(None, [changes.share(side), changes.verdict(side)]))
    if side.evidence:
        remark += f": “{shortened(side.evidence, 60)}”"
    return Quote(label, remark, side.response if whole else _excerpt(side))


def _excerpt(side: Side) -> str:
    start = side.focus - _LEAD_IN if side.focus > _EXCERPT // 2 else 0
    text = " ".join(side.response[start:].split())
    return "…" * bool(start) + text[:_EXCERPT] + "…" * (len(text) > _EXCERPT)


def _unscored(shown: list[Entry], diff: Diff) -> Table:
    rows = [
        [shortened(one.behavior_id), shortened(one.framing, 20), *map(_state, (one.old, one.new))]
        for one in shown
    ]
    some = f"; {len(shown)} are shown, and --format json has all" * (
        len(shown) < len(diff.unscored)
    )
    return Table(["behaviour", "framing", "old", "new"], rows, f"Not compared{some}")


def _state(side: Side) -> str:
    return changes.verdict(side) if side.refused is None else side.state
