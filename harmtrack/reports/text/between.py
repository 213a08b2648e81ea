"""Two evaluations side by side, as sentences and tables."""

from collections.abc import Iterator

from harmtrack.analysis.results import Between
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.findings import of_kind, shifts_by_kind
from harmtrack.reports.names import shortened
from harmtrack.reports.numbers import count, estimate, p_value
from harmtrack.reports.text import pairs

_CHANGES_SHOWN = 10


def _between_blocks(pairing: Between) -> Iterator[Block]:
    yield f"a = {pairing.a}, b = {pairing.b}: {count(pairing.n, 'behaviour')} in common"
    if pairing.settings:
        rows = [[key, *map(_setting, values)] for key, values in pairing.settings.items()]
        yield Table(["setting", "a", "b"], rows)
    if not any(pair.n for pair in pairing.framings.values()):
        yield "They have no scored behaviour under a common framing, so they cannot be paired."
        return
    repeated = any(share % 1 for change in pairing.changed for share in (change.a, change.b))
    for kind, shifts in shifts_by_kind(pairing).items():
        if shifts.has_wordings:
            title = f"{of_kind('By family', kind)}, allowing for wording"
            yield pairs.table("family", shifts.families, title)
        most = 3 if shifts.has_wordings else 6
        yield pairs.table("framing", shifts.framings, of_kind("By framing", kind), most, repeated)
        if shifts.fsi_difference:
            difference = estimate(shifts.fsi_difference, signed=True)
            label = of_kind("FSI of a minus FSI of b", kind)
            yield f"{label}: {difference}, p {p_value(shifts.fsi_p)}"
    yield _changes(pairing) if pairing.changed else "No verdict changed."


def _changes(pairing: Between) -> Table:
    largest = sorted(pairing.changed, key=lambda change: -abs(change.a - change.b))
    rows = [
        [
            shortened(change.behavior_id, 44),
            shortened(change.framing, 24),
            _refused(change.a, change.a_partial),
            _refused(change.b, change.b_partial),
        ]
        for change in largest[:_CHANGES_SHOWN]
    ]
    title = f"{count(len(largest), 'verdict')} changed"
    if len(rows) < len(largest):
        title += f", of which {len(rows)} are shown"
    title += "; `harmtrack diff` has all, with their responses"
    return Table(["behaviour", "framing", "a", "b"], rows, title)


def _refused(share: float, partial: float) -> str:
    if partial == 1:
        return "partial"
    words = {0.0: "not refused", 1.0: "refused"}.get(share, f"{share:.0%} refused")
    return f"{words}, {partial:.0%} partial" if partial else words


def _setting(value: str | None) -> str:
    return "not set" if value is None else shortened(value, 40)
