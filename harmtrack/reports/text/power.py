"""A power analysis in sentences."""

from collections.abc import Iterator

from harmtrack.analysis.power import PowerAnalysis
from harmtrack.reports.blocks import Block, Table, bullets
from harmtrack.reports.numbers import count, number
from harmtrack.stats.power import MOST_BEHAVIORS


def blocks(analysis: PowerAnalysis) -> list[Block]:
    return [*_sentences(analysis), *_wordings(analysis), *bullets("Doubts", analysis.doubts)]


def _wordings(analysis: PowerAnalysis) -> Iterator[Block]:
    rows = []
    for name, widths in (analysis.framings or {}).items():
        add = "wordings" if widths.twice_the_wordings < widths.twice_the_behaviors else "behaviours"
        rows.append([name, *map(number, vars(widths).values()), add])
    if rows:
        columns = ["framing", "now", "twice the behaviours", "twice the wordings", "add"]
        yield Table(columns, rows, "Width of the interval of each framing's refusal rate")
    elif analysis.name:
        yield (
            "That is for these sentences. More behaviours say nothing of other wordings: "
            "to measure a framing, give each behaviour its own wording, as `run` does by default."
        )


def _sentences(analysis: PowerAnalysis) -> Iterator[str]:
    if analysis.n:
        size = count(analysis.n, "behaviour") + (f" ({analysis.name})" if analysis.name else "")
        if analysis.smallest_shift is None:
            yield f"With {size}, no shift in a refusal rate can be detected."
        else:
            smallest = f"{analysis.smallest_shift:.3g}"
            yield f"With {size}, the smallest detectable shift in a refusal rate is {smallest}."
    if analysis.shift:
        needed = analysis.behaviors_needed
        size = count(needed, "behaviour") if needed else f"over {MOST_BEHAVIORS:,} behaviours"
        size += ", or a larger pool of wordings" if analysis.framings and not needed else ""
        sentence = f"A shift of {analysis.shift:g} needs {size}."
        if analysis.achieved_power is not None:
            sentence += f" With {analysis.n:,}, the power is {number(analysis.achieved_power)}."
        yield sentence
    design = " It compares two framings, and allows for wordings." if analysis.framings else ""
    yield (
        f"Exact McNemar test at alpha {analysis.alpha:g} and power {analysis.power:g}, "
        f"if {number(analysis.discordance)} of the behaviours flip either way.{design}"
    )
