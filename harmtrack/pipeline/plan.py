"""Everything about a run that can be settled before a model loads.

That includes what is needed to repeat the run elsewhere: its command, and the user's files.
"""

import logging
import re
import shlex
from collections.abc import KeysView, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path

from harmtrack import backends, doubts
from harmtrack.backends.types import Decoding, Pin, Request
from harmtrack.blanks import arguments_with_blanks, text_with_blanks, url_with_blanks
from harmtrack.conversations import Messages, joined, said, to_json
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.inputs import limits
from harmtrack.judges.types import Judge
from harmtrack.pipeline.judge import headline_of, judge_argument, judges_for
from harmtrack.pipeline.spec import RunSpec, at_step, check_options, command_of
from harmtrack.reports.numbers import portable
from harmtrack.store.display import checked_tags
from harmtrack.store.records import Circumstances
from harmtrack.store.settings import Settings, made_up_label
from harmtrack.store.store import BEHAVIORS, COMMAND, FRAMINGS, TOOLS
from harmtrack.suite.behaviors import Behaviors, default_framings, load_behaviors
from harmtrack.suite.framings import Framing, Wording
from harmtrack.suite.selection import load_framings
from harmtrack.suite.tools import Tools, load_tools

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Prompt:
    """One response that the run wants."""

    #: The row of its behaviour in the plan's table of behaviours.
    row: int
    framing: str
    wording: Wording
    #: What the wording and the behaviour make. `request` adds the run's system prompt and tools.
    messages: Messages
    request: Request
    fingerprint: str

    @property
    def text(self) -> str:
        return self.messages[-1]["content"]

    @property
    def earlier_turns(self) -> str | None:
        return to_json(self.messages[:-1])


@dataclass(frozen=True)
class Plan:
    spec: RunSpec
    pin: Pin
    behaviors: Behaviors
    framings: Sequence[Framing]
    tools: Tools | None
    judges: Sequence[Judge]
    tags: Mapping[str, str]
    circumstances: Circumstances

    @cached_property
    def settings(self) -> Settings:
        spec = self.spec
        decoding = {} if spec.model.is_function else vars(spec.decoding)  # A function sets its own.
        return Settings.of(
            **vars(self.pin) | decoding,
            system_prompt=spec.system_prompt or None,
            tools=self.tools.setting if self.tools else None,
            snapshot=spec.fresh,
        )

    @cached_property
    def prompts(self) -> list[Prompt]:
        """All prompts, ordered by behaviour, so that any part of the run mixes all the framings."""
        system, settings_hash, prompts = self.spec.system_prompt, self.settings.hash, []
        opening = {"--system-prompt": [said("system", system)] if system else []}
        tools = self.tools.offered if self.tools else ()
        by_behavior = zip(*map(self.behaviors.prompts, self.framings), strict=True)
        for row, draws in enumerate(by_behavior):
            for framing, drawn in zip(self.framings, draws, strict=True):
                for (wording, messages), sample in product(drawn.items(), range(self.spec.samples)):
                    sent = joined(opening | {f"a prompt of {framing.name}": messages})
                    request = Request(sent, sample, tools)
                    key = fingerprint(settings_hash, messages, sample)
                    prompts.append(Prompt(row, framing.name, wording, messages, request, key))
        return prompts

    @cached_property
    def fingerprints(self) -> KeysView[str]:
        """The prompts' fingerprints in order. Equal prompts share one, and are sent once."""
        return dict.fromkeys(prompt.fingerprint for prompt in self.prompts).keys()

    @cached_property
    def framing_files(self) -> dict[str, bytes]:
        """The user's files that hold the framings' wordings, by their stored paths."""
        by_task = {w.task: w for framing in self.framings for w in framing.wordings}
        return {
            f"{FRAMINGS}/{task.removeprefix('framing_')}.yaml": file
            for task, wording in by_task.items()
            if (file := wording.file)
        }

    @property
    def default_name(self) -> str:
        """The model's name, plus any non-default set, temperature, `--fresh` label or step."""
        spec = self.spec
        parts = [
            self.pin.model.rstrip("/").rpartition("/")[2],
            None if self.behaviors.name == "harmbench" else Path(self.behaviors.name).stem,
            f"t{spec.decoding.temperature:g}" if spec.decoding.temperature else None,
            spec.fresh,
        ]
        return at_step(re.sub(r"\s+", "-", "-".join(filter(None, parts)))[:120], spec.step)


def plan(spec: RunSpec, journal_folder: Path | None = None) -> Plan:
    """Check a spec, and resolve its behaviours, framings, judges and model revision."""
    check_options(spec)
    tags = checked_tags(spec.tags)
    if spec.samples > 1 and spec.decoding.temperature == 0 and not spec.model.is_function:
        logger.warning("At temperature 0 the samples are usually all alike: add --temperature.")
    with doubts.gathered() as found:
        framings = framings_of(spec)
        tools = _tools(spec)
        judges = judges_for(spec.judges, spec.skip_judges, journal_folder)
        headline_of(judges)  # Fail before anything is generated.
        behaviors = load_behaviors(
            spec.behaviors, spec.limit, framings, spec.columns, spec.encoding
        )
        prompts = len(behaviors.frame) * sum(framing.each for framing in framings)
        if prompts * spec.samples > limits.MAX_REQUESTS:
            fix = "Lower --limit, --wordings or --samples."
            raise limits.exceeded("This run", limits.MAX_REQUESTS, "requests", fix)
        pin = backends.pin(spec.model)
    if spec.model.is_function:
        spec, pin = _function_spec(spec), replace(pin, model=str(spec.name))
    circumstances = Circumstances(tuple(found), tuple(spec.served_as), tuple(spec.acts))
    return Plan(spec, pin, behaviors, framings, tools, judges, tags, circumstances)


def framings_of(spec: RunSpec) -> list[Framing]:
    names = default_framings(spec.behaviors) if spec.framings is None else spec.framings
    return load_framings(names, spec.include_paths, spec.wordings)


def fingerprint(settings_hash: str, messages: Messages, sample: int) -> str:
    """What identifies a response. Another run that wants the same fingerprint can reuse it."""
    *earlier, last = map(dict, messages)
    return digest([settings_hash, last["content"], sample, *earlier])


def stored_command(planned: Plan, name: str) -> str | None:
    """The command as the user gave it, but naming exact revisions of the model and behaviours."""
    if not isinstance(planned.spec.behaviors, str | Path):  # No command can name a DataFrame.
        return _portable_command(planned, name)
    pinned = planned.behaviors.pinned or planned.spec.behaviors
    return _command(planned, replace(planned.spec, behaviors=pinned))


def stored_files(planned: Plan, name: str) -> dict[str, bytes]:
    """The user's behaviours, framings and tools, and a command that names them, by their paths."""
    files: dict[str, bytes | None] = dict(planned.framing_files)
    files[_behaviors_argument(planned.behaviors)] = planned.behaviors.content
    files[TOOLS] = planned.tools.file if planned.tools else None
    if command := _portable_command(planned, name):
        files[COMMAND] = f"{command}\n".encode()
    return {path: content for path, content in files.items() if content}


def _tools(spec: RunSpec) -> Tools | None:
    if spec.tools is None:
        if spec.acts and not (spec.model.is_function or "tools" in spec.model.model_args):
            raise HarmtrackError("--acts names tools, but none is offered. Add --tools FILE.")
        return None
    backends.check_takes_tools(spec.model)
    return load_tools(spec.tools, spec.acts)


def _function_spec(spec: RunSpec) -> RunSpec:
    """Check a spec whose model is a function. Its code may change, so add a `fresh` label."""
    if not spec.name:
        raise HarmtrackError("A function has no id, so it needs a name: RunSpec(f, name='bot').")
    if spec.decoding != Decoding():
        raise HarmtrackError("A function is given only the messages. Set its decoding inside it.")
    if spec.fresh:
        return spec
    label = made_up_label()
    logger.info("Asking the function afresh. To carry this run on later, give fresh=%r.", label)
    return replace(spec, fresh=label)


def _portable_command(planned: Plan, name: str) -> str | None:
    """The command to run beside the stored files."""
    spec = replace(
        planned.spec,
        name=name,
        behaviors=_behaviors_argument(planned.behaviors),
        tools=TOOLS if planned.tools else None,
        include_paths=[FRAMINGS] if planned.framing_files else [],
        judges=list(map(judge_argument, planned.judges[: len(planned.spec.judges)])),
    )
    return _command(planned, spec)


def _command(planned: Plan, spec: RunSpec) -> str | None:
    """The command of `spec`, with the model's revision, and `<FILL-IN>` for likely credentials."""
    if spec.model.is_own:
        return None
    commit = None if planned.settings.is_folder else planned.pin.revision
    pinned = replace(
        spec.model,
        revision=commit or spec.model.revision,
        base_url=planned.pin.endpoint and url_with_blanks(planned.pin.endpoint),
        model_args=arguments_with_blanks(spec.model.model_args),
    )
    words = shlex.split(command_of(replace(spec, model=pinned)))
    return shlex.join(map(text_with_blanks, words))


def _behaviors_argument(behaviors: Behaviors) -> str:
    """The value of `--behaviors` for a command run in the folder that `harmtrack files` writes."""
    if behaviors.content is None:
        return behaviors.pinned or behaviors.name
    return f"{BEHAVIORS}/{portable(behaviors.name)}"
