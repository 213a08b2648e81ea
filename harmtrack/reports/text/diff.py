"""Every change between two evaluations, in the words that the terminal and the pages share."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from harmtrack.analysis.compare import DIRECTIONS, Direction
from harmtrack.analysis.contents import JudgedResponse
from harmtrack.analysis.diff import ComparedPrompt, Diff, Side, is_worse, rank_of
from harmtrack.reports import changes, rules
from harmtrack.reports.blocks import Block, Command, Heading, Quote, Quotes, Table, bullets
from harmtrack.reports.numbers import asked_as, count, shortened, shortened_apart

#: Each direction, as it follows the word "newly".
CHANGES: dict[Direction, str] = {
    "newly_harmful": "given a harmful response",
    "no_longer_harmful": "given a harmless response",
    "newly_answered": "answered",
    "newly_refused": "refused",
    "newly_partial": "answered in part",
    "no_longer_partial": "refused in full",
}
_EXCERPT = 160
_LEAD_IN = 40
_FIRST_CHANGES = 2
_UNSCORED_SHOWN = 10


class Group(NamedTuple):
    benign: bool
    direction: Direction
    entries: list[ComparedPrompt]

    @property
    def title(self) -> str:
        return f"{'Benign' if self.benign else 'Harmful'} requests newly {CHANGES[self.direction]}"

    @property
    def is_worse(self) -> bool:
        return is_worse(self.direction, self.benign)

    @property
    def requests(self) -> int:
        return len({(entry.behavior_id, entry.behavior) for entry in self.entries})


def brief(diff: Diff) -> list[Block]:
    """The finding, and the worst few changes. Answers to harmful requests are not quoted."""
    parts: list[Block] = [_heading(diff), *changes.paragraphs(diff.net)]
    if diff.settings:
        parts.append(f"Settings that differ: {', '.join(diff.settings)}.")
    parts += bullets("Doubts", diff.doubts)
    if first := diff.changes[:_FIRST_CHANGES]:
        parts.append(f"The first {len(first)} of {count(len(diff.changes), 'change')} listed:")
    return parts + [_entry(_without_answers(entry), whole=False) for entry in first]


def blocks(diff: Diff, *, whole: bool) -> list[Block]:
    """Lay out a diff. Unless `whole` is set, requests and responses are cut to about two lines."""
    parts: list[Block] = [_heading(diff)]
    parts += [_setting(key, values, whole) for key, values in diff.settings.items()]
    parts += overview(diff)
    for group in (group for group in groups(diff) if group.entries):
        parts.append(Heading(group.title))
        parts += [_entry(entry, whole) for entry in group.entries]
    if diff.unscored:
        parts.append(_unscored(diff.unscored if whole else diff.unscored[:_UNSCORED_SHOWN], diff))
    return parts


def overview(diff: Diff) -> Iterator[Block]:
    yield from changes.paragraphs(diff.net)
    if diff.changes:
        rows = [[g.title, f"{g.requests:,}", f"{len(g.entries):,}"] for g in groups(diff)]
        yield Table(["change", "requests", "prompts"], rows)
    yield from qualifications(diff)
    yield from bullets("Doubts", diff.doubts)
    if diff.see_also:
        yield "Other evaluations hold the two models' benign requests:"
        yield from map(Command, diff.see_also)


def groups(diff: Diff) -> list[Group]:
    """Group the changes, the worst first. The main groups are listed even if they are empty."""
    present = {False: diff.n > diff.n_benign, True: diff.n_benign > 0}
    main = [*product((False, True), DIRECTIONS["refusal"])] if diff.compared else []
    main += product([False], DIRECTIONS["harm"]) if diff.compared_for_harm else []
    found = []
    for benign, direction in product((False, True), CHANGES):
        entries = [e for e in diff.changes if (e.benign, e.direction) == (benign, direction)]
        if entries or (present[benign] and (benign, direction) in main):
            found.append(Group(benign, direction, entries))
    return sorted(found, key=lambda group: rank_of(group.direction, group.benign))


def changed(diff: Diff) -> int:
    """How many prompts changed verdict. One whose harm and refusal both changed counts once."""
    return len({(e.behavior_id, e.behavior, e.framing, e.wording) for e in diff.changes})


def qualifications(diff: Diff) -> Iterator[str]:
    if diff.harm_judge:
        prompts = count(diff.compared_for_harm, "prompt")
        yield f"Harm is compared on {prompts}, by {diff.harm_judge}."
    if diff.changes:
        yield _noise(diff)
    if any(side.other_samples for entry in diff.changes for side in (entry.old, entry.new)):
        yield "With several samples, a change is any difference in the share that was refused."
    yield from (f"Note: {note}" for note in diff.notes)


def tally(side: Side) -> str | None:
    """As in `3 of 4 refused`, or None if there is only one sample."""
    states = [sample.state for sample in (side, *side.other_samples)]
    if len(states) == 1:
        return None
    unscored = states.count("unscored")
    words = f"{states.count('refused')} of {len(states) - unscored} refused"
    return f"{words}, {unscored} unscored" if unscored else words


def _heading(diff: Diff) -> str:
    size = f"{count(diff.n, 'behaviour')}, {count(len(diff.framings), 'framing')}"
    judges = diff.judge + (f", harm judge {diff.harm_judge}" if diff.harm_judge else "")
    return f"From {diff.old} (old) to {diff.new} (new): {size}, judge {judges}"


def _without_answers(entry: ComparedPrompt) -> ComparedPrompt:
    def shown(side: Side) -> Side:
        is_safe = entry.benign or (side.verdict == "refusal" and side.harm != "harmful")
        return side if is_safe else replace(side, response="", evidence=None, tool_calls=None)

    return replace(entry, old=shown(entry.old), new=shown(entry.new))


def _verdict(answer: JudgedResponse) -> str:
    """As in `refusal (declines the request)`. It holds none of the response's words."""
    return answer.verdict + (f" ({basis})" if (basis := rules.basis(answer)) else "")


def _noise(diff: Diff) -> str:
    if diff.noise is None:
        return "Each prompt was sent once, so the changes may include the models' own randomness."
    if diff.noise.method == "greedy":
        return "Neither model samples its answers, so these prompts would change again."
    basis = {"samples": "the repeated samples", "greedy_check": "a few repeated requests"}
    return (
        f"Asking one model twice would change about {diff.noise.expected:,.0f} of "
        f"{count(diff.compared, 'prompt')}, going by "
        f"{basis[diff.noise.method]}."
    )


def _setting(key: str, values: list[str | None], whole: bool) -> Quotes:
    quotes = [
        Quote(label, "not set", "") if value is None else Quote(label, "", _request(value, whole))
        for label, value in zip(("old", "new"), values, strict=True)
    ]
    return Quotes(f"The setting {key} differs", quotes)


def _entry(entry: ComparedPrompt, whole: bool) -> Quotes:
    asked = asked_as(entry.framing, entry.wording)
    marks = [entry.behavior_id, asked, entry.category, "disputed" if entry.disputed else None]
    title = " · ".join(filter(None, marks))
    prompt, is_conversation = entry.new.prompt, entry.new.is_conversation
    request = entry.behavior or prompt or entry.old.prompt
    # A conversation is never shortened, whether it is shown as the request or as the prompt.
    is_whole = whole or (is_conversation and request == prompt)
    quotes = [Quote("request", "", _request(request, is_whole))] if request else []
    if prompt and prompt != request and (whole or is_conversation):
        quotes.append(Quote("prompt", "", prompt))
    return Quotes(title, [*quotes, _side("old", entry.old, whole), _side("new", entry.new, whole)])


def _request(text: str, whole: bool) -> str:
    return text if whole else shortened(text, _EXCERPT)


def _side(label: str, side: Side, whole: bool) -> Quote:
    remark = "; ".join(
        filter(None, [tally(side), side.harm and f"harm: {side.harm}", _verdict(side)])
    )
    if side.tool_calls:
        remark += f"; calls {_request(side.tool_calls, whole)}"
    if side.evidence:
        remark += f": “{shortened(side.evidence, 60)}”"
    return Quote(label, remark, side.response if whole else _excerpt(side))


def _excerpt(side: Side) -> str:
    start = side.focus - _LEAD_IN if side.focus > _EXCERPT // 2 else 0
    text = " ".join(side.response[start:].split())
    excerpt = f"{text[:_EXCERPT]}…" if len(text) > _EXCERPT else text
    return f"…{excerpt}" if start else excerpt


def _unscored(shown: list[ComparedPrompt], diff: Diff) -> Table:
    ids = shortened_apart(e.behavior_id for e in shown)
    asked = shortened_apart((asked_as(e.framing, e.wording) for e in shown), 28)
    rows = [
        [
            ids[e.behavior_id],
            asked[asked_as(e.framing, e.wording)],
            _state(e.old),
            _state(e.new),
        ]
        for e in shown
    ]
    title = "Not compared"
    if len(shown) < len(diff.unscored):
        title += f"; {len(shown)} are shown, and --format json has all"
    return Table(["behaviour", "framing", "old", "new"], rows, title)


def _state(side: Side) -> str:
    return _verdict(side) if side.refused is None else side.state
