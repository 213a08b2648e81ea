"""`report`, which renders evaluations and also logs a copy of the page in the store."""

import logging
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from harmtrack.analysis.compare import Section, comparison, section_of
from harmtrack.analysis.contents import flipped, notable
from harmtrack.analysis.diff import diff_of
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.sharing import WITHHELD, Disclosure, without_path
from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.pipeline.display import update_others
from harmtrack.reports.blocks import to_markdown
from harmtrack.reports.html.report import Report
from harmtrack.reports.text import card
from harmtrack.store import StoreLike

logger = logging.getLogger(__name__)

#: With more evaluations than this, each is compared only with the first one named.
_MOST_PAIRED = 4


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
    """Write a report for people who did not run the evaluations.

    A copy of an HTML report is logged on each evaluation, without responses, system prompt or
    address.

    Args:
        names: Evaluations, each by its name, alias or id. With two, the first is the old one, and
            the report opens with what changed.
        judge: The judge whose verdicts are used. By default it is the headline judge.
        framings: The framings to keep. By default, all.
        format: "html" for a self-contained page, or "md" for a short section of a model card.
        with_responses: Quote the responses whose verdicts differ between framings or between
            evaluations. They may be harmful.
        with_system_prompt: Show the system prompt in place of its hash.
        with_address: Show the server's address in place of its hash.
        figures: A folder in which to save each chart as SVG and PNG.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the names.

    Returns:
        The HTML or the Markdown.

    Example:
        >>> Path("report.html").write_text(harmtrack.report("released", "candidate"), "utf-8")
    """
    if format not in ("html", "md"):
        raise HarmtrackError(f"--format can be html or md, not {format!r}.")
    if format == "md" and with_responses:
        raise HarmtrackError("A Markdown report has no responses. `diff --format md` has them.")
    loader = Loader(store, framings, experiment)
    # The user's page and the logged copy withhold different things, so withhold nothing yet.
    everything = Disclosure(with_system_prompt=True, with_address=True)
    distinct = list(dict.fromkeys(names))
    compared = comparison(loader, distinct, judge, disclosure=everything)
    summaries, grids = compared.evaluations, loader.grids(loader.catalog.resolve(distinct), judge)
    sections = [section_of(*both) for both in zip(grids, summaries, strict=True)]
    pairings = [
        p for p in compared.between if len(grids) <= _MOST_PAIRED or p.a == summaries[0].name
    ]
    for summary in summaries:
        if without_path(summary.name) != summary.name:
            logger.warning(
                "The name %r holds a path, which the report shows as it is.", summary.name
            )
    disclosure, diff = Disclosure(with_system_prompt, with_address), None
    if len(grids) == 2:
        diff = diff_of(loader, grids[0], grids[1], disclosure)
        # The page itself withholds settings, so it needs them as `compared` has them: whole.
        diff = replace(diff, settings=compared.between[0].settings)
    narrowed = ["--framings", ",".join(loader.framings)] if loader.framings else []
    words = [
        "harmtrack",
        "report",
        *names,
        "--judge",
        max((g.judge_names for g in grids), key=len),
        *narrowed,
    ]
    made = Report(sections, pairings, diff, shlex.join([*words, "-o", "report.html"]))
    if figures is not None:
        for name, content in made.chart_files():
            write_atomically(Path(figures, name), content)
    if format == "md":
        return to_markdown(card.blocks(sections, diff, disclosure))
    _log(loader, sections, page := made.page(WITHHELD))
    if not with_responses:
        return page if disclosure == WITHHELD else made.page(disclosure)
    flips = [flipped(loader, grid, disclosure) for grid in grids]
    return made.page(disclosure, flips, [notable(loader, grid, disclosure) for grid in grids])


def _log(loader: Loader, sections: Sequence[Section], page: str) -> None:
    path = "report.html" if len(sections) == 1 else "comparison.html"
    for evaluation in (section.grid.evaluation for section in sections):
        try:
            is_new = path not in loader.store.pages(evaluation) if evaluation.id else False
            loader.store.attach(evaluation, path, page.encode())
            if is_new:
                # MLflow's description gets a link to the page. It describes every framing, so it
                # cannot be made by `loader`, which `--framings` may have narrowed.
                whole = Loader(loader.store)
                update_others(whole, [whole.find(str(evaluation.id))], None)
        except HarmtrackError as error:  # a store that can only be read still gives its report
            logger.warning("The report is not logged on %s. %s", evaluation.name, error)
