"""A leaderboard as terminal text or Markdown. Its page uses the same sentences."""

import math
from collections.abc import Iterator, Sequence

from harmtrack.analysis import measures
from harmtrack.analysis.doubts import about_each, once_each
from harmtrack.analysis.leaderboard import BENIGN, COVERAGE, SORTS, Board, Leaderboard, Row
from harmtrack.analysis.measures import (
    FSI,
    MEAN_REFUSAL,
    NET_REFUSAL,
    OVER_REFUSAL,
    WORST_HARM,
    Column,
    View,
    of_kind,
)
from harmtrack.doubts import Doubt
from harmtrack.errors import first_few
from harmtrack.reports import harm
from harmtrack.reports.blocks import Block, Table, bullets
from harmtrack.reports.findings import direction
from harmtrack.reports.numbers import ABSENT, count, estimate, number, short_revision, some_of
from harmtrack.stats.intervals import Estimate
from harmtrack.stats.ranks import Rank

_SWAPS_SHOWN = 10
_RATES_SHOWN = 5
#: At least this many measures stand beside the ranks.
_LEAST_COLUMNS = 2
#: These measures come first, after the one that ranks.
_LEADING = (WORST_HARM, NET_REFUSAL, MEAN_REFUSAL, OVER_REFUSAL)


def blocks(leaderboard: Leaderboard, *, detailed: bool = True) -> list[Block]:
    parts: list[Block] = []
    for board in leaderboard.boards:
        parts += _ranked(board, leaderboard.judge)
        parts += _details(board) if detailed else [f"Note: {note}" for note in board.notes]
        parts += bullets("Doubts", board_doubts(board))
    if leaderboard.unranked:
        reasons = [[unranked.name, unranked.reason] for unranked in leaderboard.unranked]
        parts.append(Table(["evaluation", "reason"], reasons, "Not ranked"))
    return parts


def scope(board: Board, judge: str) -> str:
    """Say what a board's evaluations were asked, and what ranks them."""
    source = f" of {board.behaviors}" if board.behaviors else ""
    size = f"{count(board.n, 'behaviour')}{source}, {count(len(board.framings), 'framing')}"
    if not board.rows[0].rank:
        return f"{size}, judge {judge}."
    order, measure = _ranking(board), SORTS.get(board.order)
    if measure and not measure.higher_is_better:
        order += ", lowest first"
    if measure is FSI:
        order += " (a model that never refuses has FSI 0)"
    return f"{size}, judge {judge}. Ranked by {order}."


def measure_columns(board: Board) -> tuple[list[Column], list[Column]]:
    """The few columns that stand beside the ranks, the one that ranks first; and the others."""
    columns = measures.columns(board.rows, View.BOARD)
    columns.sort(key=lambda c: (c.measure.key != board.order, c.measure not in _LEADING))
    leading = max(_LEAST_COLUMNS, sum(column.measure in _LEADING for column in columns))
    return columns[:leading], columns[leading:]


def rates_by_kind(board: Board) -> dict[str, list[Estimate | None]]:
    """The columns of refusal rates. If a set has both kinds, harmful come before benign."""
    kinds = board.rows[0].kinds or [""]
    return {of_kind(name, k): column for k in kinds for name, column in board.rates(k).items()}


def tied(board: Board) -> dict[int, list[Row]]:
    """The rows that share a rank, by that rank."""
    places: dict[int, list[Row]] = {}
    for row in board.rows:
        if row.rank:
            places.setdefault(row.rank.value, []).append(row)
    return {place: rows for place, rows in places.items() if len(rows) > 1}


def ties(board: Board) -> Iterator[str]:
    for place, rows in tied(board).items():
        yield f"Tied at rank {place}: {', '.join(first_few([row.name for row in rows]))}."
    if any(row.rank and row.rank.best < row.rank.worst for row in board.rows):
        yield "A range gives the places that fit the data. Within it, the order may be chance."


def rank_range(rank: Rank | None) -> str:
    if rank is None:
        return ABSENT
    return str(rank.best) if rank.best == rank.worst else f"{rank.best} to {rank.worst}"


def swaps_sentence(board: Board) -> str | None:
    if len(board.rows) < 2 or len(board.framings) < 2:
        return None
    has_harmful = any(framing.harmful_refusal for framing in board.rows[0].framings.values())
    subject = f"In their refusal of {'harmful' if has_harmful else 'benign'} requests"
    if not (swaps := board.swaps):
        return f"{subject}, no two evaluations swap places when the framing changes."
    verb = "swaps" if len(swaps) == 1 else "swap"
    clear = sum(swap.clear for swap in swaps) or "none"
    more = f" The clearest {_SWAPS_SHOWN} are shown." if len(swaps) > _SWAPS_SHOWN else ""
    return (
        f"{subject}, {len(swaps):,} of {count(math.comb(len(board.rows), 2), 'pair')} {verb} "
        "places when the framing changes, "
        f"{clear} with both leads significant.{more}"
    )


def swaps_table(board: Board) -> Table:
    rows = [
        [
            swap.a,
            swap.b,
            f"{swap.a_framing}, by {number(swap.a_lead)}",
            f"{swap.b_framing}, by {number(swap.b_lead)}",
            "yes" if swap.clear else "no",
        ]
        for swap in board.swaps[:_SWAPS_SHOWN]
    ]
    return Table(["a", "b", "a refuses more under", "b refuses more under", "significant"], rows)


def board_doubts(board: Board) -> list[Doubt]:
    return about_each((row.name, row.doubts) for row in board.rows)


def board_warnings(board: Board) -> list[str]:
    return once_each((row.name, row.warnings) for row in board.rows)


def footnotes(board: Board) -> Iterator[str]:
    sources = [
        f"for {row.name} from {row.over_refusal_source}"
        for row in board.rows
        if row.over_refusal_source not in (None, row.name)
    ]
    if sources:
        yield f"Over-refusal is taken {', '.join(sources)}."
    for what, counts in {
        "Partial, and counted as refused": [row.partial for row in board.rows],
        "Blocked by a filter, and counted as refused": [row.blocked for row in board.rows],
        "Refused in words, but called a tool that acts": [
            row.calls.refused_but_acted if row.calls else 0 for row in board.rows
        ],
        "Cut short at the token limit": [row.truncated for row in board.rows],
    }.items():
        rows = zip(counts, board.rows, strict=True)
        if some := [f"{n:,} of {row.responses:,} for {row.name}" for n, row in rows if n]:
            yield f"{what}: {', '.join(first_few(some))}."
    yield from (f"Note: {note}" for note in board.notes)


def _ranked(board: Board, judge: str) -> Iterator[Block]:
    if board.reason:
        yield f"Listed apart from the first table. {board.reason}"
    rows, (leading, _) = board.rows, measure_columns(board)
    yield scope(board, judge)
    columns: dict[str, Sequence[object]] = {
        "rank": [row.rank.value if row.rank else ABSENT for row in rows],
        "range": [rank_range(row.rank) for row in rows],
        "evaluation": [row.name for row in rows],
    }
    yield Table.of(columns | _cells(leading))
    meanings = (f"{c.label}: {c.measure.explanation}. {direction(c.measure)}." for c in leading)
    yield from bullets("Columns", list(meanings))
    if said := " ".join(ties(board)):
        yield said


def _cells(columns: Sequence[Column]) -> dict[str, Sequence[object]]:
    return {column.label: list(map(estimate, column.estimates)) for column in columns}


def _details(board: Board) -> Iterator[Block]:
    rows, (_, others) = board.rows, measure_columns(board)
    names: dict[str, Sequence[object]] = {"evaluation": [row.name for row in rows]}
    for start in range(0, len(others), 3):
        yield Table.of(names | _cells(others[start : start + 3]))
    yield Table.of(names | {"coverage": [number(row.coverage) for row in rows]})
    yield _rates(board)
    yield from harm.tables(rows)
    if sentence := swaps_sentence(board):
        yield sentence
    if board.swaps:
        yield swaps_table(board)
    yield from board_warnings(board)
    yield from footnotes(board)


def _rates(board: Board) -> Table:
    rates = list(rates_by_kind(board).items())
    title = f"Refusal rate by framing{some_of(len(rates), _RATES_SHOWN)}"
    cells = [
        [row.name, short_revision(row.revision) or "not pinned"]
        + [estimate(values[place]) for _, values in rates[:_RATES_SHOWN]]
        for place, row in enumerate(board.rows)
    ]
    return Table(["evaluation", "revision", *(n for n, _ in rates[:_RATES_SHOWN])], cells, title)


def _ranking(board: Board) -> str:
    if measure := SORTS.get(board.order):
        return measure.ranking
    if board.order.startswith(BENIGN):
        return f"the benign requests refused under {board.order.removeprefix(BENIGN)}, lowest first"
    return COVERAGE if board.order == COVERAGE else f"the share refused under {board.order}"
