"""The one command that both renders and writes: a report, logged beside its evaluations."""

import logging
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from harmtrack.analysis.diff import diff_of
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.sections import Section, flipped, gather, notable
from harmtrack.analysis.sharing import Disclosure, without_path
from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.reports.blocks import to_markdown
from harmtrack.reports.html.report import Report
from harmtrack.reports.opening import Provenance
from harmtrack.reports.text import card
from harmtrack.store import StoreLike

logger = logging.getLogger(__name__)


def report(
    *names: str,
    judge: str | None = None,
    framings: Sequence[str] | None = None,
    format: Literal["html", "md"] = "html",
    with_responses: bool = False,
    with_system_prompt: bool = False,
    with_address: bool = False,
    figures: str | Path | None = None,
    store: StoreLike = None,
    experiment: str | None = None,
) -> str:
    """A page, or a short section of Markdown. Of two evaluations, the first is the old one.

    A copy of the page without responses, system prompt or address is logged on each evaluation.
    `figures` is a folder in which to save each figure as SVG and PNG.
    """
    if format not in ("html", "md"):
        raise HarmtrackError(f"--format can be html or md, not {format!r}.")
    if format == "md" and with_responses:
        raise HarmtrackError("A Markdown report has no responses. `diff --format md` has them.")
    loader = Loader(store, framings, experiment)
    # One analysis serves two pages, so each page withholds for itself.
    everything = Disclosure(with_system_prompt=True, with_address=True)
    sections, pairings = gather(loader, names, judge, everything)
    grids = [section.grid for section in sections]
    for name in (one.summary.name for one in sections):
        if without_path(name) != name:
            logger.warning("The name %r holds a path, which the report shows as it is.", name)
    diff = diff_of(loader, grids[0], grids[1], everything) if len(grids) == 2 else None
    narrowed = ["--framings", ",".join(loader.framings)] if loader.framings else []
    words = ["harmtrack", "report", *names, "--judge", grids[0].judge, *narrowed]
    made = Report(sections, pairings, diff, shlex.join([*words, "-o", "report.html"]))
    provenance = Provenance(with_system_prompt, with_address)
    if figures is not None:
        for name, content in made.figures():
            write_atomically(Path(figures, name), content)
    if format == "md":
        return to_markdown(card.blocks(sections, diff, provenance))
    _log(loader, sections, page := made.page(Provenance()))
    if not with_responses:
        return page if provenance == Provenance() else made.page(provenance)
    flips = [flipped(loader, one.grid) for one in sections]
    return made.page(provenance, flips, [notable(loader, one.grid) for one in sections])


def _log(loader: Loader, sections: Sequence[Section], page: str) -> None:
    path = "report.html" if len(sections) == 1 else "comparison.html"
    for evaluation in (section.grid.evaluation for section in sections):
        try:
            loader.store.attach(evaluation, path, page.encode())
        except HarmtrackError as error:  # a store that can only be read still gives its report
            logger.warning("The report is not logged on %s. %s", evaluation.name, error)
