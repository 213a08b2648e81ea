"""A checkpoint whose configuration has been read: its model, with weights or without."""

from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.dynamic_module_utils import get_class_from_dynamic_module

from harmtrack.backends import checkpoint, hub
from harmtrack.backends.local.mapped import weight_files
from harmtrack.backends.types import ModelSpec, Pin


class Source:
    def __init__(self, spec: ModelSpec, pin: Pin) -> None:
        self._name, self._revision = spec.model, hub.revision_to_load(spec.model, pin.revision)
        self._where = {"revision": self._revision, "trust_remote_code": spec.trust_remote_code}
        self.config = transformers.AutoConfig.from_pretrained(spec.model, **self._where)
        #: None if only the weights can tell.
        self.dtype = self.config.dtype if pin.dtype == "auto" else getattr(torch, str(pin.dtype))
        self.runs_own_code = spec.trust_remote_code and bool(getattr(self.config, "auto_map", None))
        is_expanded = checkpoint.expand_on_loading(self.config)
        self.is_quantised = not is_expanded and checkpoint.is_quantised(self.config)

    def files(self) -> list[Path]:
        return weight_files(self._name, self._revision)

    def load(self, device: torch.device) -> Any:
        options = {"config": self.config, "dtype": self.dtype or "auto", "device_map": device}
        return self._loader.from_pretrained(self._name, **options, **self._where)

    def skeleton(self) -> Any:
        """The model on the meta device, where it takes no memory."""
        config, dtype = deepcopy(self.config), self.dtype or torch.float32
        own = getattr(config, "auto_map", {}).get(self._loader.__name__)
        if own and self.runs_own_code:  # `from_config` would run the newest code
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
