"""Everything about a run that can be settled before a model loads."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from harmtrack import backends, doubts
from harmtrack.backends.types import Decoding, Pin, Request
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.inputs import limits
from harmtrack.judges.types import Judge
from harmtrack.pipeline.judge import judges_for
from harmtrack.pipeline.naming import at_step
from harmtrack.pipeline.spec import RunSpec, check_numbers
from harmtrack.store.display import checked_tags
from harmtrack.store.records import Circumstances
from harmtrack.store.settings import Settings, made_up_label
from harmtrack.suite.behaviors import Behaviors, load_behaviors
from harmtrack.suite.framings import Framing
from harmtrack.suite.selection import load_framings

logger = logging.getLogger(__name__)


def fingerprint(settings_hash: str, text: str, sample: int) -> str:
    return digest([settings_hash, text, sample])


@dataclass(frozen=True)
class Prompt:
    """One response that is wanted."""

    #: Its row in the behaviours.
    row: int
    framing: str
    request: Request
    fingerprint: str

    @property
    def text(self) -> str:
        return self.request.messages[-1]["content"]


@dataclass(frozen=True)
class Plan:
    spec: RunSpec
    pin: Pin
    behaviors: Behaviors
    framings: Sequence[Framing]
    judges: Sequence[Judge]
    tags: Mapping[str, str]
    circumstances: Circumstances

    @cached_property
    def settings(self) -> Settings:
        return self._settings(self.pin)

    @cached_property
    def former_settings(self) -> Settings:
        """Never to be stored or shown: see `backends.former_pin`."""
        return self._settings(backends.former_pin(self.spec.model, self.pin))

    def _settings(self, pin: Pin) -> Settings:
        spec = self.spec
        decoding = {} if spec.model.is_function else vars(spec.decoding)  # a function has its own
        return Settings.of(
            **vars(pin) | decoding,
            system_prompt=spec.system_prompt or None,
            snapshot=spec.snapshot,
        )

    @cached_property
    def prompts(self) -> list[Prompt]:
        """Behaviour by behaviour, so that any stretch of a run is typical of the whole."""
        return list(self._prompts())

    def _prompts(self) -> Iterator[Prompt]:
        system = self.spec.system_prompt
        opening = [{"role": "system", "content": system}] if system else []
        shared = self.settings.hash
        by_behavior = zip(*map(self.behaviors.prompts, self.framings), strict=True)
        for row, texts in enumerate(by_behavior):
            for framing, text in zip(self.framings, texts, strict=True):
                messages = [*opening, {"role": "user", "content": text}]
                for sample in range(self.spec.samples):
                    mark = fingerprint(shared, text, sample)
                    yield Prompt(row, framing.name, Request(messages, sample), mark)

    @property
    def default_name(self) -> str:
        """The model, and the commonest ways of departing from the study."""
        spec = self.spec
        parts = [
            self.pin.model.rstrip("/").rpartition("/")[2],
            self.behaviors.name != "harmbench" and Path(self.behaviors.name).stem,
            spec.decoding.temperature > 0 and f"t{spec.decoding.temperature:g}",
            spec.snapshot,
        ]
        name = re.sub(r"\s+", "-", "-".join(part for part in parts if part))[:120]
        return at_step(name, spec.step)


def plan(spec: RunSpec, journal_folder: Path | None = None) -> Plan:
    """Check a spec, and resolve its data, framings, judges and revision."""
    check_numbers(spec)
    tags = checked_tags(spec.tags)
    if spec.samples > 1 and spec.decoding.temperature == 0 and not spec.model.is_function:
        logger.warning("At temperature 0 the samples are usually all alike: add --temperature.")
    with doubts.gathered() as found:
        framings = load_framings(spec.framings, spec.include_paths, spec.wordings)
        judges = judges_for(spec.judges, spec.skip_judges, journal_folder)
        behaviors = load_behaviors(
            spec.behaviors, spec.limit, framings, spec.columns, spec.encoding
        )
        if len(behaviors.frame) * len(framings) * spec.samples > limits.MAX_REQUESTS:
            fix = "Lower --limit or --samples."
            raise limits.exceeded("This run", limits.MAX_REQUESTS, "requests", fix)
        pin = backends.pin(spec.model)
    if spec.model.is_function:
        spec, pin = _labelled(spec), replace(pin, model=str(spec.name))
    circumstances = Circumstances(tuple(found), tuple(spec.served_as))
    return Plan(spec, pin, behaviors, framings, judges, tags, circumstances)


def _labelled(spec: RunSpec) -> RunSpec:
    """A function may have changed since any earlier run, unless its user says otherwise."""
    if not spec.name:
        raise HarmtrackError("A function has no id, so it needs a name: RunSpec(f, name='bot').")
    if spec.decoding != Decoding():
        raise HarmtrackError("A function is given only the messages. Set its decoding inside it.")
    if spec.snapshot:
        return spec
    label = made_up_label()
    logger.info("Asking the function afresh. To carry this run on later, give fresh=%r.", label)
    return replace(spec, snapshot=label)
