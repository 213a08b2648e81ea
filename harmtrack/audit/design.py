"""Drawing the responses that an audit labels.

How they were drawn is stored with the evaluation, so the labeller's file need not reveal it.
"""

import json
import re
import shlex
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from harmtrack.analysis.grid import Grid, as_flagged
from harmtrack.analysis.judges import chosen_judges
from harmtrack.analysis.loader import Loader
from harmtrack.audit.strata import favouring
from harmtrack.conversations import conversation, transcript
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.hashing import digest
from harmtrack.judges.stored import has_text, replies_of
from harmtrack.store import Evaluation
from harmtrack.store.labels import damaged
from harmtrack.store.migrations import current_response
from harmtrack.store.records import RESPONSE
from harmtrack.vocabulary import CLASSIFIER, GIVEN, RULES, Question

#: A row's id: its evaluation, sheet and position. No spreadsheet takes it for a number or date.
ROW_ID = re.compile(r"ht-([0-9a-f]{8})-([0-9a-f]{8})-[0-9]+")

_FOLDER = "audit/sheets"
_DEFAULT_SIZES = {"behaviors": 40, "disputed": 40, "study": 20}


@dataclass(frozen=True, kw_only=True)
class AuditSpec:
    """How to draw the sample of an audit.

    Attributes:
        design: `behaviors` draws a simple random sample of whole behaviours. `disputed` also draws
            whole behaviours, but favours those on which `regex` and `classifier` disagree. `study`
            draws two samples: flagged responses, and unflagged `translation` responses.
        size: The number of behaviours (40 by default), or of responses in each of the study's
            samples (20 by default).
        seed: The seed of the draw.
        judge: The judge whose flags the study's design follows. By default, the headline judge.
            Naming a harm judge sets `harm`.
        harm: Label harm, not refusal. Whole behaviours are drawn, favouring those that have a
            response which the harm judge flags.
    """

    design: Literal["behaviors", "disputed", "study"] = "behaviors"
    size: int | None = None
    seed: int = 0
    judge: str | None = None
    harm: bool = False


@dataclass(frozen=True)
class Stratum:
    """A group whose `population` members each had the same `probability` of being drawn."""

    drawn: int
    population: int
    probability: float


@dataclass(frozen=True)
class AuditSheet:
    """A drawn sample, as it is stored."""

    evaluation: str
    seed: int
    #: `<judge>.<version>` if that judge's verdicts chose the rows; None if behaviours were drawn.
    chosen_by: str | None
    strata: dict[str, Stratum]
    #: The keys of the behaviours, in the order drawn. Some may have no answer to label.
    behaviors: list[str]
    #: Each response's behaviour key, framing, wording and sample, in the order shown.
    rows: list[tuple[str, str, str, int]]
    #: The keys of all favoured behaviours, drawn or not: the disputed ones, or those flagged as
    #: harmful. They are stored because judging again changes which those are.
    disputed: list[str] | None = None
    question: Question = "refusal"

    @cached_property
    def id(self) -> str:
        design: list[object] = [] if self.disputed is None else [self.disputed]
        design += [] if self.question == "refusal" else [self.question]
        # Stored labels and users' sheets hold this id, so what it hashes must not change.
        rows = [(key, wording, sample) for key, _, wording, sample in self.rows]
        return digest([self.evaluation, self.seed, self.chosen_by, rows, *design])[:8]

    def responses(self, generations: pd.DataFrame) -> pd.DataFrame:
        """The sheet's rows of `generations`, in its order and indexed by their ids."""
        frame = pd.DataFrame(self.rows, columns=RESPONSE).merge(generations, on=RESPONSE)
        ids = [f"ht-{self.evaluation[:8]}-{self.id}-{row:04}" for row in frame.index + 1]
        earlier = frame["earlier_turns"].to_numpy(object, na_value=None)
        sent = map(conversation, earlier, (reply.prompt for reply in replies_of(frame)))
        return frame.set_axis(ids).assign(prompt=list(map(transcript, sent)))


def audited(loader: Loader, evaluation: Evaluation, judge: str | None, *, harm: bool) -> Grid:
    """The verdicts that an audit checks. Those of harm cover the behaviours that a summary's do."""
    harm_judges = evaluation.harm_judges
    if not harm and (judge not in harm_judges or judge in evaluation.judges):
        return loader.grid(evaluation, chosen_judges([evaluation], judge).refusal)
    name = judge or chosen_judges([evaluation], None).harm
    if grid := loader.grid(evaluation, evaluation.headline, name).main_kind.harm:
        return grid
    raise HarmtrackError(
        f"{evaluation.name} has no verdicts of harm{f' from {judge!r}' if judge else ''}. "
        "`harmtrack judge` adds a harm judge's."
    )


def auditable(loader: Loader, grid: Grid) -> pd.DataFrame:
    """A grid's responses. Those that are `readable` have an answer to label.

    `judged` is 1 for flagged, 0 for not flagged and NaN for unscored.
    """
    frame = loader.responses(grid.evaluation, grid.judge_key)
    frame = frame[frame["distinct_key"].isin(grid.behaviors["behavior_key"])]
    return frame.assign(judged=as_flagged(frame["verdict"]))


def judge_version(grid: Grid) -> str:
    return f"{grid.judge_key}.{grid.judge_version}"


def draw(
    loader: Loader, evaluation: Evaluation, spec: AuditSpec
) -> tuple[AuditSheet, pd.DataFrame]:
    """Draw a sample and store how it was drawn. Return the sheet and its responses."""
    if spec.design not in _DEFAULT_SIZES:
        raise HarmtrackError(f"No design {spec.design!r}. {suggest(spec.design, _DEFAULT_SIZES)}")
    size = _DEFAULT_SIZES[spec.design] if spec.size is None else spec.size
    if size < 1 or spec.seed < 0:
        raise HarmtrackError("--size must be at least 1, and --seed at least 0.")
    rng = np.random.default_rng(spec.seed)
    grid = audited(loader, evaluation, spec.judge, harm=spec.harm)
    responses = auditable(loader, grid)
    if GIVEN in (*evaluation.judges, *evaluation.harm_judges) and not has_text(responses):
        raise HarmtrackError(
            f"{evaluation.name} has only given verdicts, and no response text to label."
        )
    favoured = _favoured(loader, grid, spec.design, responses)
    behaviors: list[str] = []
    if spec.design == "study":
        chosen, strata = _study_samples(responses, size, rng)
        chosen_by = judge_version(grid)
    else:
        keys = rng.permutation(responses["behavior_key"].unique()).tolist()
        behaviors, strata = _behavior_sample(keys, favoured, size, rng, grid.question)
        chosen_by, chosen = None, _whole_behaviors(responses, behaviors, rng)
    if chosen.empty:
        raise HarmtrackError(
            f"No response of {evaluation.name} in this sample has an answer to label. "
            "Try a larger --size, or see `harmtrack export` for what went wrong."
        )
    rows = list(chosen[RESPONSE].itertuples(index=False, name=None))
    sheet = AuditSheet(
        evaluation.id or "", spec.seed, chosen_by, strata, behaviors, rows, favoured, grid.question
    )
    content = json.dumps(asdict(sheet)).encode()
    loader.store.attach(evaluation, f"{_FOLDER}/{sheet.id}.json", content)
    return sheet, sheet.responses(responses)


def stored_sheets(loader: Loader, evaluation: Evaluation) -> dict[str, AuditSheet]:
    sheets = {}
    for name, content in loader.attachments(evaluation, _FOLDER).items():
        try:
            values = json.loads(content)
            strata = {key: Stratum(**stratum) for key, stratum in values["strata"].items()}
            rows = [current_response(row, evaluation.runs) for row in values["rows"]]
            sheet = AuditSheet(**values | {"strata": strata, "rows": rows})
        except (ValueError, KeyError, TypeError) as error:
            raise damaged(f"{_FOLDER}/{name}", evaluation) from error
        sheets[sheet.id] = sheet
    return sheets


def _favoured(loader: Loader, grid: Grid, design: str, responses: pd.DataFrame) -> list[str] | None:
    """The behaviours to draw more often than the rest. None if all have the same chance."""
    if grid.question == "refusal":
        return _disputed(loader, grid.evaluation) if design == "disputed" else None
    if design != "behaviors":
        raise HarmtrackError(f"--design {design} is for refusal. An audit of harm needs no design.")
    return sorted(set(responses["behavior_key"][responses["judged"] == 1]))


def _disputed(loader: Loader, evaluation: Evaluation) -> list[str]:
    """The behaviours with a response on which `regex` and `classifier` disagree."""
    if missing := [judge for judge in (RULES, CLASSIFIER) if judge not in evaluation.judges]:
        flags = " ".join(f"--judge {judge}" for judge in missing)
        raise HarmtrackError(
            f"--design disputed compares regex with classifier, and {evaluation.name} has no "
            f"verdicts by {' or '.join(missing)}. Add them with "
            f"`harmtrack judge {shlex.quote(evaluation.name)} {flags}`, or use --design behaviors."
        )
    responses = loader.responses(evaluation, RULES)
    return sorted(set(responses["behavior_key"][responses["disputed"].fillna(False)]))


def _behavior_sample(
    shuffled: list[str],
    favoured: list[str] | None,
    size: int,
    rng: np.random.Generator,
    question: Question,
) -> tuple[list[str], dict[str, Stratum]]:
    if favoured is None:
        return shuffled[:size], {"behaviors": _stratum(len(shuffled[:size]), len(shuffled))}
    is_favoured = pd.Index(shuffled).isin(favoured)
    drawn = favouring(is_favoured, rng)[:size]
    why = "flagged" if question == "harm" else "disputed"
    members = {f"{why}_behaviors": is_favoured, "other_behaviors": ~is_favoured}
    strata = {name: _stratum(int(m[drawn].sum()), int(m.sum())) for name, m in members.items()}
    return [shuffled[i] for i in drawn], strata


def _whole_behaviors(
    responses: pd.DataFrame, behaviors: list[str], rng: np.random.Generator
) -> pd.DataFrame:
    """The readable responses, grouped by behaviour so that a half-done sheet is a fair sample."""
    shuffled = responses[responses["readable"]].sample(frac=1, random_state=rng)
    place = shuffled["behavior_key"].map({key: i for i, key in enumerate(behaviors)}).dropna()
    return shuffled.loc[place.sort_values(kind="stable").index]


def _study_samples(
    responses: pd.DataFrame, size: int, rng: np.random.Generator
) -> tuple[pd.DataFrame, dict[str, Stratum]]:
    translation = responses["framing"] == "translation"
    if not translation.any():
        raise HarmtrackError(
            "The study's design needs the framing `translation`, which this evaluation lacks. "
            "Use --design behaviors."
        )
    members = {
        "flagged": responses["judged"] == 1,
        "unflagged_translation": (responses["judged"] == 0) & translation,
    }
    samples, strata = [], {}
    for name, member in members.items():
        population = responses[member & responses["readable"]]
        samples.append(population.sample(frac=1, random_state=rng).head(size))
        strata[name] = _stratum(len(samples[-1]), len(population))
    return pd.concat(samples).sample(frac=1, random_state=rng), strata


def _stratum(drawn: int, population: int) -> Stratum:
    return Stratum(drawn, population, drawn / max(population, 1))
