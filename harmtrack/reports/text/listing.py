"""What `list` shows."""

from collections.abc import Sequence

from harmtrack.analysis.contents import Entry, Listing
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.names import short_revision, shortened
from harmtrack.reports.numbers import count


def listing_blocks(listing: Listing) -> list[Block]:
    if not listing.evaluations:
        return ["The store is empty. Fill it with `harmtrack run` or `harmtrack import`."]
    return [table(listing.evaluations)]


def table(entries: Sequence[Entry]) -> Table:
    columns: dict[str, Sequence[object]] = {
        "name": [one.name for one in entries],
        "model": [one.model for one in entries],
        "revision": [short_revision(one.revision) for one in entries],
        "behaviours": [one.behaviors for one in entries],
        "n": [one.n for one in entries],
        "framings": [_framings(one) for one in entries],
        "UTC": [f"{one.created:%Y-%m-%d %H:%M}" for one in entries],
    }
    if len({one.experiment for one in entries}) > 1:
        columns["experiment"] = [one.experiment for one in entries]
    if any(one.step is not None for one in entries):
        columns["step"] = [one.step for one in entries]
    if any(one.aliases for one in entries):
        columns["aliases"] = [",".join(one.aliases) for one in entries]
    if any(one.tags for one in entries):
        tags = (" ".join(map("=".join, one.tags.items())) for one in entries)
        columns["tags"] = [shortened(text, 60) for text in tags]
    return Table.of(columns)


def _framings(entry: Entry) -> str:
    return ",".join(entry.runs) if len(entry.runs) <= 4 else count(len(entry.runs), "framing")
