"""Loading a model within its memory budget: into our engine, or else into lm-eval's `hf`."""

import logging
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from transformers.dynamic_module_utils import get_class_from_dynamic_module

from harmtrack.backends import checkpoint, hub, resident, templates
from harmtrack.backends.devices import out_of_memory_explained, usable_device
from harmtrack.backends.lm_eval import harness
from harmtrack.backends.lm_eval.tokenised import HuggingFace
from harmtrack.backends.local import budget, mapped, trial
from harmtrack.backends.local.attention import UnsupportedError
from harmtrack.backends.local.budget import Budget, Footprint
from harmtrack.backends.local.engine import Engine
from harmtrack.backends.local.linear import replace_layers
from harmtrack.backends.local.mapped import weight_files
from harmtrack.backends.local.scheduler import CONCURRENCY
from harmtrack.backends.types import Backend, ModelSpec, Pin
from harmtrack.errors import HarmtrackError

logger = logging.getLogger(__name__)


def load_engine(spec: ModelSpec, pin: Pin) -> Engine:
    device = _device(spec)
    if others := _for_lm_eval(spec):
        raise UnsupportedError(f"{min(others)} in --model-args is an option of lm-eval's")
    with checkpoint.explained(spec), out_of_memory_explained():
        source = _Source(spec, pin)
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
    options = templates.variables(spec.model_args)
    return Engine(model, tokenizer, findings, allowance, spec.concurrency, options)


def borrowed_engine(model: Any, tokenizer: Any, concurrency: int | None) -> Engine:
    """An engine for a user's loaded model. The caller must restore the model's attention."""
    trial.check_architecture(model.config)
    if checkpoint.is_quantised(model.config):
        raise UnsupportedError("it is quantised")
    return Engine(model, tokenizer, trial.convert(model), budget.around(model), concurrency, {})


def load_plain(spec: ModelSpec, pin: Pin) -> Backend:
    """Load through lm-eval, checking first that the model fits if its size can be estimated."""
    has_arguments, is_bounded = bool(_for_lm_eval(spec)), spec.max_memory is not None
    if _device(spec).type != "cpu" or (has_arguments and not is_bounded):
        return harness.load(spec, pin)
    with checkpoint.explained(spec):
        source = _Source(spec, pin)
        if source.is_quantised and not is_bounded:
            return harness.load(spec, pin)
        may_release = not (has_arguments or source.runs_own_code)
        footprint = Footprint.of(source.skeleton(), 1, may_release and mapped.CAN_RELEASE)
        budget.require_room(footprint, spec)
        allowance = budget.on_cpu(footprint, spec.max_memory, may_widen=False)
        files = source.files() if may_release else []
    with mapped.released_as_read(files):
        backend = harness.load(spec, pin)

    def require_room(sequences: int, prompt: int, whole: int) -> None:
        each = whole * footprint.token + prompt**2 * footprint.pair
        allowance.require(sequences * each, whole)

    assert isinstance(backend, HuggingFace)
    backend.require_room = require_room
    return backend


class _Source:
    """A checkpoint whose configuration has been read. It loads the model, or an empty skeleton."""

    def __init__(self, spec: ModelSpec, pin: Pin) -> None:
        self._name, self._revision = spec.model, hub.revision_to_load(spec.model, pin.revision)
        self._where = {"revision": self._revision, "trust_remote_code": spec.trust_remote_code}
        self.config = transformers.AutoConfig.from_pretrained(spec.model, **self._where)
        #: The type to compute in. None if it is `auto` and the configuration names none.
        self.dtype = self.config.dtype if pin.dtype == "auto" else getattr(torch, str(pin.dtype))
        self.runs_own_code = spec.trust_remote_code and bool(getattr(self.config, "auto_map", None))
        is_expanded = checkpoint.expand_on_loading(self.config)
        self.is_quantised = not is_expanded and checkpoint.is_quantised(self.config)

    @property
    def is_at_hand(self) -> bool:
        """Whether the weights are known to need no download."""
        if Path(self._name).is_dir():
            return True
        cached = try_to_load_from_cache(self._name, "model.safetensors", revision=self._revision)
        return isinstance(cached, str)

    def files(self) -> list[Path]:
        return weight_files(self._name, self._revision)

    def load(self, device: torch.device) -> Any:
        options = {"config": self.config, "dtype": self.dtype or "auto", "device_map": device}
        return self._loader.from_pretrained(self._name, **options, **self._where)

    def skeleton(self) -> Any:
        """The model on the meta device, where it takes no memory."""
        config, dtype = deepcopy(self.config), self.dtype or torch.float32
        own = getattr(config, "auto_map", {}).get(self._loader.__name__)
        if own and self.runs_own_code:  # `from_config` would ignore the revision
            model_class = get_class_from_dynamic_module(own, self._name, revision=self._revision)
            build = model_class._from_config
        else:
            build = partial(self._loader.from_config, trust_remote_code=False)
        with torch.device("meta"):
            return build(config, dtype=dtype)

    @property
    def _loader(self) -> Any:
        if self.config.is_encoder_decoder:
            return transformers.AutoModelForSeq2SeqLM
        return checkpoint.wrapper_class(self.config) or transformers.AutoModelForCausalLM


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


def _load_on_cpu(source: _Source, spec: ModelSpec) -> tuple[Any, Budget]:
    in_float32 = source.dtype == torch.float32
    sequences = spec.concurrency or CONCURRENCY

    def footprint(stored_type: mapped.StoredType, releases: bool) -> Footprint:
        with mapped.left_as_stored(stored_type):
            found = Footprint.of(source.skeleton(), sequences, releases and mapped.CAN_RELEASE)
        budget.require_room(found, spec)
        return found

    if not source.is_at_hand:  # if even the best case cannot fit, fail before downloading
        footprint(lambda shape: torch.bfloat16 if in_float32 else None, releases=True)
    # A model's own code may change weights in place, which releasing their pages would undo.
    files = [] if source.runs_own_code else source.files()
    stored_type = mapped.stored_types(files if in_float32 else [])
    allowance = budget.on_cpu(footprint(stored_type, bool(files)), spec.max_memory, in_float32)
    with mapped.released_as_read(files) as has_read:
        with mapped.left_as_stored(stored_type):
            model = source.load(torch.device("cpu"))
        if source.runs_own_code:
            trial.warm_up(model)
        if in_float32:
            replace_layers(model, allowance.widened, has_read)
    if in_float32 and files and not allowance.widened:
        logger.info("To save memory, weights stay as stored and are widened as they are used.")
    return model, allowance
