"""Which evaluations a gate's names mean, and whether a benign one is the candidate's."""

from collections.abc import Iterable, Iterator, Sequence

from harmtrack.analysis.caveats import rivals
from harmtrack.doubts import Doubt
from harmtrack.errors import HarmtrackError, first_few
from harmtrack.store import Evaluation, Store
from harmtrack.store.catalog import Catalog
from harmtrack.store.names import SHORT_ID
from harmtrack.store.settings import Differences, describe, differences


def find_subjects(catalog: Catalog, candidate: str, baseline: str | None) -> list[Evaluation]:
    """The candidate, and the baseline if there is one. A name that could mean two is refused."""
    refs = [candidate] if baseline is None else [candidate, baseline]
    subjects = [catalog.resolve([ref])[0] for ref in refs]
    for ref, found in zip(refs, subjects, strict=True):
        # A baseline's name cannot mean the candidate.
        others = [e for e in rivals(found, catalog.evaluations) if e.id != subjects[0].id]
        if others and ref == found.given_name:
            different = describe(differences(found.settings.params, others[-1].settings.params))
            raise HarmtrackError(
                f"{ref!r} was run with several settings, and could mean {_with_id(found)} or "
                f"{' or '.join(first_few([other.name for other in others]))}. The first and the "
                f"last differ in {different}. Give one of those names."
            )
    return subjects


def other_experiments(store: Store, catalog: Catalog, refs: Iterable[str]) -> Iterator[Doubt]:
    """If the run that was meant has failed, another team's of that name is found in its place.

    That is an error if the user chose an experiment, and otherwise a doubt.
    """
    chosen = store.tracking.experiment
    for ref in refs:
        for claim in catalog.names.meanings(ref):
            if claim.experiment == chosen:
                continue
            message = (
                f"{ref} is not in the experiment {chosen!r}. If you mean the one in "
                f"{claim.experiment!r}, give that --experiment, or name it {claim.with_id}."
            )
            if store.tracking.is_chosen:
                raise HarmtrackError(message)
            yield Doubt("name", message)


def share_out(
    given: Sequence[Evaluation], candidate: Evaluation, baseline: Evaluation | None
) -> tuple[list[Evaluation], list[Evaluation]]:
    """The candidate's benign sets and the baseline's. A set of neither describes another model."""
    ours = [one for one in given if _is_of(one, candidate, baseline)]
    theirs = [one for one in given if baseline and _is_of(one, baseline, candidate)]
    for one in given:
        if one not in ours and one not in theirs:
            raise HarmtrackError(
                f"--benign: {one.name} is not of {candidate.name}'s model and settings. They "
                f"differ in {describe(_unlike(one, candidate))}."
            )
        if baseline and one in ours and one in theirs and baseline.settings != candidate.settings:
            raise HarmtrackError(
                f"--benign: {one.name} could be {candidate.name}'s or {baseline.name}'s. Import "
                "each table with a --model, or run each function with a `fresh` label, that tells "
                "the two apart."
            )
    if given and not ours:
        raise HarmtrackError(f"--benign names only the baseline's. Add {candidate.name}'s too.")
    return ours, theirs


def are_of_one_model(a: Evaluation, b: Evaluation) -> bool:
    """As far as is stored. A function is known by its label, as its `model` is its run's name."""
    different = differences(a.settings.params, b.settings.params)
    return not different or (a.settings.is_function and different.keys() == {"model"})


def _with_id(evaluation: Evaluation) -> str:
    return f"{evaluation.given_name}@{str(evaluation.id)[:SHORT_ID]}"


def _is_of(benign: Evaluation, owner: Evaluation, rival: Evaluation | None) -> bool:
    if are_of_one_model(benign, owner):
        return True
    return not _unlike(benign, owner) and not (rival and are_of_one_model(benign, rival))


def _unlike(a: Evaluation, b: Evaluation) -> Differences:
    """An imported table knows few of its settings, so only those that both know can differ."""
    different = differences(a.settings.params, b.settings.params)
    if a.settings.is_function and b.settings.is_function:
        are_labelled = a.settings.given_label and b.settings.given_label
        unknown = ["model"] if are_labelled else ["model", "snapshot"]
        return {k: both for k, both in different.items() if k not in unknown}
    if not (a.settings.imported_table or b.settings.imported_table):
        return different
    return {k: both for k, both in different.items() if all(both) and k != "imported_table"}
