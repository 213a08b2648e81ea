"""Which evaluation a name or an alias means, among several experiments."""

import json
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from harmtrack.store.records import Experiment

#: Tags of an experiment. One is followed by the alias, and holds an evaluation's id. The other is
#: followed by a deleted evaluation's id, and outlasts its purging, so the name never falls back.
ALIAS = "harmtrack.alias."
DELETED = "harmtrack.deleted."
SHORT_ID = 8
#: A default name that other settings have taken gets this many characters of its settings' hash.
SHORT_HASH = 6


class Claim(NamedTuple):
    """Within an experiment, a name belongs to the evaluation that claimed it last."""

    at: float
    name: str
    experiment: str
    evaluation_id: str

    @property
    def is_alias(self) -> bool:
        return self.at == math.inf

    @property
    def with_id(self) -> str:
        return f"{self.name}@{self.evaluation_id[:SHORT_ID]}"


def claims_of(experiment: Experiment, stored: Container[str]) -> Iterator[Claim]:
    """Its aliases, and the names of the evaluations that were deleted and not restored."""
    for key, value in experiment.tags.items():
        if key.startswith(ALIAS):
            yield Claim(math.inf, key.removeprefix(ALIAS), experiment.name, value)
        elif key.startswith(DELETED) and (deleted := key.removeprefix(DELETED)) not in stored:
            at, name = json.loads(value)
            yield Claim(at, name, experiment.name, deleted)


def deletion_tag(claim: Claim) -> tuple[str, str]:
    return DELETED + claim.evaluation_id, json.dumps([claim.at, claim.name])


class Names:
    def __init__(self, claims: Iterable[Claim], stored: Container[str], chosen: str) -> None:
        self._stored, self._chosen = stored, chosen
        self._holders: dict[str, dict[str, Claim]] = defaultdict(dict)
        for claim in sorted(claims):
            self._holders[claim.name][claim.experiment] = claim

    def meanings(self, name: str) -> list[Claim]:
        """The chosen experiment's, or else each other's. It may be of a deleted evaluation."""
        holders = self._holders.get(name, {})
        if self._chosen in holders:
            return [holders[self._chosen]]
        claims = list(holders.values())
        return [claim for claim in claims if claim.evaluation_id in self._stored] or claims[:1]

    def shown(self, claim: Claim) -> str:
        """What finds its evaluation and no other."""
        return claim.name if self.meanings(claim.name) == [claim] else claim.with_id

    def is_superseded(self, claim: Claim) -> bool:
        return self._holders[claim.name][claim.experiment] != claim

    def is_own_alias(self, name: str) -> bool:
        claim = self._holders.get(name, {}).get(self._chosen)
        return claim is not None and claim.is_alias

    def aliases(self) -> list[Claim]:
        """Those that mean one evaluation."""
        each = map(self.meanings, sorted(self._holders))
        return [claims[0] for claims in each if len(claims) == 1 and claims[0].is_alias]
