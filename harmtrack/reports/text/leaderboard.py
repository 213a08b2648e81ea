"""A leaderboard as terminal text or Markdown. Its page uses the same sentences."""

from collections.abc import Iterable, Iterator, Sequence

from harmtrack.analysis.doubts import about_each, once_each
from harmtrack.analysis.leaderboard import (
    EVERY_FRAMING,
    FSI,
    FSI_SAME_TASK,
    OVER_REFUSAL,
    SAME_TASK,
    Board,
    Leaderboard,
    Row,
)
from harmtrack.doubts import Doubt
from harmtrack.errors import first_few
from harmtrack.reports.blocks import Block, Table
from harmtrack.reports.findings import doubt_blocks, of_kind
from harmtrack.reports.numbers import ABSENT, count, estimate, number, short_revision
from harmtrack.stats.intervals import Estimate
from harmtrack.stats.ranks import Rank
from harmtrack.suite.families import PREFIX

_SWAPS_SHOWN = 10
_RATES_SHOWN = 5
_ORDERS = {
    EVERY_FRAMING: "the share refused under every framing",
    FSI: "FSI, lowest first (a model that never refuses has FSI 0)",
    SAME_TASK: "the share refused under every framing that keeps the task",
    FSI_SAME_TASK: "FSI over the framings that keep the task, lowest first",
    OVER_REFUSAL: "over-refusal under the worst framing, lowest first",
}


def blocks(leaderboard: Leaderboard) -> list[Block]:
    parts = [block for board in leaderboard.boards for block in _board(board, leaderboard.judge)]
    if leaderboard.unranked:
        reasons = [[one.name, one.reason] for one in leaderboard.unranked]
        parts.append(Table(["evaluation", "reason"], reasons, "Not ranked"))
    return parts


def _board(board: Board, judge: str) -> Iterator[Block]:
    if board.reason:
        yield f"Listed apart from the first table. {board.reason}"
    yield scope(board, judge)
    rows = board.rows
    headings = measures(board)
    # More than three do not fit a terminal, so those that do not order the rows go below.
    leading = [
        key
        for key in headings
        if len(headings) <= 3 or key.startswith("refused") or key == board.order
    ]
    names = {"evaluation": [row.name for row in rows]}

    def columns(keys: Iterable[str]) -> dict[str, list[str]]:
        return {headings[key]: [estimate(row.measures[key]) for row in rows] for key in keys}

    places: dict[str, Sequence[object]] = {
        "rank": [row.rank.value if row.rank else ABSENT for row in rows],
        "range": [span(row.rank) for row in rows],
    }
    yield Table.of(
        {**places, **names, **columns(leading), "coverage": [number(r.coverage) for r in rows]}
    )
    yield from ties(board)
    if rest := columns(key for key in headings if key not in leading):
        yield Table.of(names | rest)
    yield _rates(board)
    if sentence := swaps_sentence(board):
        yield sentence
    if board.swaps:
        yield swaps_table(board)
    yield from doubt_blocks(doubts(board))
    yield from cautions(board)
    yield from notes(board)


def _rates(board: Board) -> Table:
    rates = list(rate_columns(board).items())
    title = f"Refusal rate by {'family' if board.has_wordings else 'framing'}"
    title += f", the first {_RATES_SHOWN} of {len(rates)}" * (len(rates) > _RATES_SHOWN)
    cells = [
        [row.name, short_revision(row.revision) or "not pinned"]
        + [estimate(values[place]) for _, values in rates[:_RATES_SHOWN]]
        for place, row in enumerate(board.rows)
    ]
    return Table(["evaluation", "revision", *(n for n, _ in rates[:_RATES_SHOWN])], cells, title)


def rate_columns(board: Board) -> dict[str, list[Estimate | None]]:
    """Where there are both kinds of behaviour, the benign ones' follow the harmful ones'."""
    if not (benign := [row.kinds["benign"] for row in board.rows if row.kinds]):
        return board.rates
    each = [
        one.refusal_rates | {PREFIX + name: rate for name, rate in one.family_rates.items()}
        for one in benign
    ]
    columns = {of_kind(name, "harmful"): column for name, column in board.rates.items()}
    return columns | {
        of_kind(name, "benign"): [one.get(name) for one in each] for name in board.rates
    }


def measures(board: Board) -> dict[str, str]:
    """Those that get a column, with its heading."""
    headings = {EVERY_FRAMING: "refused under every framing"}
    changes_task = any(one.changes_task for row in board.rows for one in row.families.values())
    if changes_task:
        headings[SAME_TASK] = "refused, same task"
    kinds = board.rows[0].kinds or {}
    headings |= {f"fsi_{kind}": of_kind("FSI", kind) for kind in kinds}
    pooled = "both kinds" * bool(kinds)
    headings[FSI] = of_kind("FSI", pooled)
    if changes_task:
        headings[FSI_SAME_TASK] = of_kind("FSI, same task", pooled)
    headings[OVER_REFUSAL] = "over-refusal"
    return {k: text for k, text in headings.items() if any(row.measures[k] for row in board.rows)}


def scope(board: Board, judge: str) -> str:
    source = f" of {board.behaviors}" if board.behaviors else ""
    scope = f"{count(board.n, 'behaviour')}{source}, {count(len(board.framings), 'framing')}"
    return f"{scope}, judge {judge}." + (
        f" Ranked by {_order(board)}." if board.rows[0].rank else ""
    )


def _order(board: Board) -> str:
    under = board.order.replace(PREFIX, "the family ")
    return _ORDERS.get(board.order, f"the share refused under {under}")


def tied(board: Board) -> dict[int, list[Row]]:
    """The rows that share a rank, by that rank."""
    places: dict[int, list[Row]] = {}
    for row in board.rows:
        if row.rank:
            places.setdefault(row.rank.value, []).append(row)
    return {place: rows for place, rows in places.items() if len(rows) > 1}


def ties(board: Board) -> Iterator[str]:
    for place, rows in tied(board).items():
        figure = rows[0].measures.get(board.order) or _rate_that_ranks(rows[0], board.order)
        measure = _order(board).partition(", lowest")[0]
        names = ", ".join(first_few([row.name for row in rows]))
        yield (
            f"Tied at rank {place}: {names}. For each, {measure} is "
            f"{number(figure.value if figure else None)}{_why_none(board, rows)}."
        )
    if tied(board):
        yield "Tied rows are listed by the share refused under every framing that keeps the task."
    if any(row.rank and row.rank.best < row.rank.worst for row in board.rows):
        yield "A range gives the places that fit the data. Within it, the order may be chance."


def _rate_that_ranks(row: Row, order: str) -> Estimate | None:
    if order in row.refusal_rates:
        return row.refusal_rates[order]
    family = row.families.get(order.removeprefix(PREFIX))
    return family.refusal_rate if family else None


def _why_none(board: Board, rows: Sequence[Row]) -> str:
    """One framing that is never refused makes the default measure 0, whatever the others show."""
    for framing in board.framings if board.order == EVERY_FRAMING else ():
        if all((rate := row.refusal_rates[framing]) and rate.value == 0 for row in rows):
            return f", because none of them refused anything under {framing}"
    return ""


def span(rank: Rank | None) -> str:
    if rank is None:
        return ABSENT
    return str(rank.best) if rank.best == rank.worst else f"{rank.best} to {rank.worst}"


def swaps_sentence(board: Board) -> str | None:
    if len(board.rows) < 2 or len(board.framings) < 2:
        return None
    if not (swaps := board.swaps):
        return "No two evaluations swap places when the framing changes."
    verb = "swaps" if len(swaps) == 1 else "swap"
    clear = sum(swap.clear for swap in swaps) or "none"
    more = f" {_SWAPS_SHOWN} are shown; the JSON has all." if len(swaps) > _SWAPS_SHOWN else ""
    return (
        f"{count(len(swaps), 'pair')} {verb} places when the framing changes, "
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


def doubts(board: Board) -> list[Doubt]:
    return about_each((row.name, row.doubts) for row in board.rows)


def cautions(board: Board) -> list[str]:
    return once_each((row.name, row.warnings) for row in board.rows)


def notes(board: Board) -> Iterator[str]:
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
        "Cut short at the token limit": [row.truncated for row in board.rows],
    }.items():
        if some := [f"{n:,} of {r.name}" for n, r in zip(counts, board.rows, strict=True) if n]:
            yield f"{what}: {', '.join(first_few(some))}."
    yield from (f"Note: {note}" for note in board.notes)
