"""Loading a model within the memory that it may have: onto the fast path, or through lm-eval."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from harmtrack.backends import checkpoint, resident, templates
from harmtrack.backends.devices import out_of_memory_explained, usable_device
from harmtrack.backends.lm_eval import harness
from harmtrack.backends.local import budget, mapped, trial
from harmtrack.backends.local.attention import UnsupportedError
from harmtrack.backends.local.budget import Budget, Footprint
from harmtrack.backends.local.engine import Engine
from harmtrack.backends.local.linear import replace_layers
from harmtrack.backends.local.scheduler import CONCURRENCY
from harmtrack.backends.local.source import Source
from harmtrack.backends.types import Backend, ModelSpec, Pin
from harmtrack.errors import HarmtrackError

logger = logging.getLogger(__name__)


def load_engine(spec: ModelSpec, pin: Pin) -> Engine:
    device = _device(spec)
    if others := _for_lm_eval(spec):
        raise UnsupportedError(f"{min(others)} in --model-args is an option of lm-eval's")
    with checkpoint.explained(spec), out_of_memory_explained():
        source = Source(spec, pin)
        trial.check_architecture(source.config)
        if source.is_quantised:
            raise UnsupportedError("it is quantised")
        tokenizer = checkpoint.load_tokenizer(spec, pin)
        if device.type == "cpu":
            model, allowance = _load_on_cpu(source, spec)
        else:
            model, allowance = source.load(device), None
    findings = trial.convert(model)
    resident.tune_allocator()
    allowance = allowance or budget.around(model)
    options = templates.options(spec.model_args)
    return Engine(model, tokenizer, findings, allowance, spec.concurrency, options)


def borrowed_engine(model: Any, tokenizer: Any, concurrency: int | None) -> Engine:
    """It changes the model's attention, which the caller must undo, but none of its layers."""
    trial.check_architecture(model.config)
    if checkpoint.is_quantised(model.config):
        raise UnsupportedError("it is quantised")
    return Engine(model, tokenizer, trial.convert(model), budget.around(model), concurrency, {})


def load_plain(spec: ModelSpec, pin: Pin) -> Backend:
    """lm-eval holds all weights in the run's type, and its arguments may change their size."""
    has_arguments = bool(_for_lm_eval(spec))
    if _device(spec).type != "cpu" or (has_arguments and spec.max_memory is None):
        return harness.load(spec, pin)
    with checkpoint.explained(spec):
        source = Source(spec, pin)
        if spec.max_memory is not None or not source.is_quantised:
            batch_size = spec.model_args.get("batch_size")
            sequences = spec.concurrency or (batch_size if isinstance(batch_size, int) else 1)
            skeleton = source.skeleton()
            whole = sum(weight.nbytes for weight in skeleton.parameters())
            read = whole if has_arguments or not mapped.CAN_RELEASE else 0
            footprint = replace(Footprint.of(skeleton, sequences), as_stored=whole + read // 2)
            footprint.require(spec, sequences)
        # An adapter or a delta may change the weights in place, and releasing would undo that.
        files = [] if has_arguments else source.files()
    with mapped.released_as_read(files):
        return harness.load(spec, pin)


def _for_lm_eval(spec: ModelSpec) -> set[str]:
    return set(spec.model_args).difference(templates.ARGUMENTS)


def _device(spec: ModelSpec) -> torch.device:
    device = usable_device(spec.device)
    if spec.max_memory is not None and device.type != "cpu":
        raise HarmtrackError(
            f"--max-memory bounds a model on the CPU, and {spec.model} would run on "
            f"{device.type}. Add --device cpu, or leave it out."
        )
    return device


def _load_on_cpu(source: Source, spec: ModelSpec) -> tuple[Any, Budget]:
    in_float32 = source.dtype == torch.float32

    def footprint(stored_type: mapped.StoredType) -> Footprint:
        with mapped.left_as_stored(stored_type):
            found = Footprint.of(source.skeleton(), spec.concurrency or CONCURRENCY)
        found.require(spec)
        return found

    if not Path(spec.model).is_dir():  # the best case, which may spare a download
        footprint(lambda shape: torch.bfloat16 if in_float32 else None)
    files = source.files()
    stored_type = mapped.stored_types(files if in_float32 else [])
    allowance = budget.on_cpu(footprint(stored_type), spec.max_memory, in_float32)
    with mapped.released_as_read(files) as has_read:
        with mapped.left_as_stored(stored_type):
            model = source.load(torch.device("cpu"))
        if in_float32:
            replace_layers(model, allowance.widened, has_read)
    if in_float32 and not allowance.widened:
        logger.info("To save memory, weights stay as stored and are widened as they are used.")
    return model, allowance
