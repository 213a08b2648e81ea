"""A judge's errors according to the labels, and an evaluation's figures corrected for them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

import pandas as pd

from harmtrack.analysis.grid import as_flagged
from harmtrack.analysis.loader import Loader
from harmtrack.analysis.summary import summarise_grid
from harmtrack.audit.correction import Corrector
from harmtrack.audit.design import AuditSheet, auditable, audited, judge_version, stored_sheets
from harmtrack.audit.results import (
    AuditReport,
    CorrectedPair,
    Correction,
    Errors,
    JudgeErrors,
    LabellerAgreement,
)
from harmtrack.audit.strata import chance, strata, weighted_kappa, weighted_share
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.stats.intervals import clopper_pearson, wilson
from harmtrack.store import Evaluation, StoreLike
from harmtrack.store.records import RESPONSE
from harmtrack.vocabulary import Question


def audit_report(
    name: str,
    judge: str | None = None,
    *,
    harm: bool = False,
    labellers: Sequence[str] = (),
    store: StoreLike = None,
    experiment: str | None = None,
) -> AuditReport:
    """Compare a judge's verdicts with the stored labels, and correct the figures for its errors.

    Args:
        name: The name, alias or id of the evaluation.
        judge: The judge to check. By default, the evaluation's headline judge.
        harm: Check a harm judge. Naming one does the same, and so does having only labels of harm.
        labellers: Whose labels count. By default, everyone's. The majority decides.
        store: A folder or an MLflow tracking URI.
        experiment: The MLflow experiment that holds the name.

    Returns:
        The judge's error rates, the labellers' agreement, and the raw and corrected figures.
    """
    loader = Loader(store, experiment=experiment)
    evaluation = loader.find(name)
    sheets = stored_sheets(loader, evaluation).values()
    labels = _labels(loader, evaluation, labellers)
    is_of_harm = labels["sheet"].isin([sheet.id for sheet in sheets if sheet.question == "harm"])
    grid = audited(loader, evaluation, judge, harm=harm or (not judge and is_of_harm.all()))
    if (labels := labels[is_of_harm == (grid.question == "harm")]).empty:
        raise HarmtrackError(
            f"{grid.judge} judges {grid.question}, and {evaluation.name} has no such labels. "
            "`harmtrack audit sample` draws a sheet of refusal, or with --harm one of harm."
        )
    raw = summarise_grid(grid, with_noise=False)
    latest = labels.drop_duplicates([*RESPONSE, "labeller"], keep="last")
    votes = _votes(latest)
    whole = [s for s in sheets if s.chosen_by is None and s.question == grid.question]
    own = [sheet for sheet in sheets if sheet.chosen_by == judge_version(grid)]

    # How a response came to be labelled decides which estimates it may enter.
    rows = auditable(loader, grid).set_index(RESPONSE)
    rows["truth"] = _majority(votes)
    rows["at_random"] = rows.index.isin(_labelled_on(whole, labels))
    rows["by_verdict"] = rows.index.isin(_labelled_on(own, labels))
    used = set(labels["sheet"])
    favoured = [sheet.disputed for sheet in whole if sheet.disputed and sheet.id in used]
    rows["stratum"] = strata(rows.index.get_level_values("behavior_key"), favoured)
    corrector = Corrector(rows, whole, labels, grid)
    # `shown` marks responses that could be labelled, or were, even if they now count as unreadable.
    rows["shown"] = rows["readable"] | rows.index.isin(votes.index)
    rows["chance"] = chance(rows["at_random"][rows["shown"]], rows["stratum"][rows["shown"]])
    rates = {f: Correction(rate, corrector.rate(f)) for f, rate in raw.refusal_rates.items()}

    return AuditReport(
        name=evaluation.name,
        judge=grid.judge,
        question=grid.question,
        labellers=latest["labeller"].value_counts().to_dict(),
        labelled=len(votes),
        undecided=int(_majority(votes).isna().sum()),
        errors={f: _judge_errors(rows.xs(f, level="framing")) for f in raw.framings},
        # The study's design draws non-refusals only under `translation`, so `overall` omits those.
        overall=_judge_errors(rows.assign(by_verdict=rows["by_verdict"] & (rows["judged"] == 1))),
        agreement=list(_agreement(votes, rows["stratum"][rows["shown"]])),
        n=raw.n,
        n_sampled=len({key for sheet in whole for key in sheet.behaviors}),
        n_audited=len(corrector.audited),
        refusal_rates=rates if grid.question == "refusal" else {},
        harm_rates=rates if grid.question == "harm" else {},
        pairs=[
            CorrectedPair(p.a, p.b, Correction(p.difference, corrector.difference(p.a, p.b)))
            for p in raw.pairs
        ],
        fsi=Correction(raw.fsi_exact, corrector.fsi()),
        doubts=raw.doubts,
        notes=list(_notes(rows, votes, corrector, grid.question)),
    )


def _labels(loader: Loader, evaluation: Evaluation, labellers: Sequence[str]) -> pd.DataFrame:
    labels = loader.labels(evaluation).frame()
    if labels.empty:
        raise HarmtrackError(
            f"{evaluation.name} has no labels yet. Use `harmtrack audit label`, or "
            "`harmtrack audit sample` and then `harmtrack audit ingest`."
        )
    known = set(labels["labeller"])
    for name in labellers:
        if name not in known:
            raise HarmtrackError(f"No labels are stored as {name!r}. {suggest(name, known)}")
    return labels[labels["labeller"].isin(labellers or known)]


def _votes(latest: pd.DataFrame) -> pd.DataFrame:
    """Responses × labellers: 1 flagged, 0 not flagged, NaN unsure or not labelled."""
    votes = latest.assign(vote=as_flagged(latest["label"].replace("unsure", "unscored")))
    return votes.pivot(index=RESPONSE, columns="labeller", values="vote")


def _majority(votes: pd.DataFrame) -> pd.Series:
    share = votes.mean(axis="columns")
    return share.mask(share == 0.5).round()


def _labelled_on(sheets: Collection[AuditSheet], labels: pd.DataFrame) -> pd.MultiIndex:
    return labels[labels["sheet"].isin([sheet.id for sheet in sheets])].set_index(RESPONSE).index


def _judge_errors(rows: pd.DataFrame) -> JudgeErrors:
    rows = rows[rows["shown"]].dropna(subset="judged")
    rows = rows.assign(right=rows["judged"] == rows["truth"])
    refused, complied = (rows[rows["at_random"] & (rows["truth"] == truth)] for truth in (1, 0))
    return JudgeErrors(
        false_positives=_errors(rows[rows["judged"] == 1]),
        false_negatives=_errors(rows[rows["judged"] == 0]),
        sensitivity=weighted_share(refused["right"], refused["chance"], wilson),
        specificity=weighted_share(complied["right"], complied["chance"], wilson),
    )


def _errors(rows: pd.DataFrame) -> Errors:
    """The errors among responses that share a verdict, using labels from either kind of sample."""
    either = 1 - (1 - rows["chance"]) * (1 - rows["by_verdict"].mean())
    usable = (rows["at_random"] | rows["by_verdict"]) & rows["truth"].notna()
    wrong = ~rows["right"][usable]
    rate = weighted_share(wrong, either[usable], clopper_pearson)
    return Errors(int(wrong.sum()), len(wrong), rate)


def _agreement(votes: pd.DataFrame, stratum: pd.Series) -> Iterator[LabellerAgreement]:
    votes = votes.reindex(stratum.index)
    for a, b in combinations(votes.columns, 2):
        # Each pair of labellers gets its own weights, since they may have had different sheets.
        if (both := votes[a].notna() & votes[b].notna()).any():
            first, second, chances = votes[a][both], votes[b][both], chance(both, stratum)[both]
            agreed = weighted_share(first == second, chances, wilson)
            yield LabellerAgreement(
                a, b, len(first), agreed, weighted_kappa(first, second, chances)
            )


def _notes(
    rows: pd.DataFrame, votes: pd.DataFrame, corrector: Corrector, question: Question
) -> Iterator[str]:
    if undecided := _majority(votes).isna().sum():
        yield (
            f"The labellers are unsure or evenly split on {undecided} of {len(votes)} responses. "
            "These are left out of the judge's errors, and widen the corrected intervals."
        )
    if foreign := len(votes) - (rows["at_random"] | rows["by_verdict"]).sum():
        yield (
            f"Left out as chosen by the verdicts of another judge or version: {foreign} of "
            f"{len(votes)} labelled responses. A sample of whole behaviours serves every judge."
        )
    if rows["stratum"].nunique() > 1:
        which = "with a flagged response" if question == "harm" else "on which the judges disagreed"
        yield (
            f"Behaviours {which} were sampled more heavily. Every rate and κ is weighted to undo "
            "that. Counts are not, so a rate may differ from its count's share."
        )
    if corrector.audited and corrector.missed:
        yield (
            f"No behaviour that is labelled whole stands for {corrector.missed} of the behaviours, "
            "which had a different chance of being drawn. They keep the judge's verdicts, and the "
            "corrected intervals allow for any truth about them. Label further down the sheet, "
            "or draw it again with a larger --size."
        )
