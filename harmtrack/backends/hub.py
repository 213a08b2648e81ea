"""Pinning a checkpoint on the Hub or in a folder: finding its exact version without loading it."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harmtrack.backends import hub_files, templates
from harmtrack.backends.types import ModelSpec, Pin, deciding
from harmtrack.errors import HarmtrackError, suggest
from harmtrack.files import cache_dir, write_atomically
from harmtrack.hashing import digest, file_sha256

_DTYPES = ("float32", "bfloat16", "float16", "float64", "auto")
_TOKENIZER_FILES = (
    *("tokenizer*", "*.model", "*.tiktoken", "tekken.json", "*vocab*", "merges.txt", "*.py"),
    *("added_tokens.json", "special_tokens_map.json", "*.jinja", "chat_template.json"),
    *("*config.json", "params.json"),
)
#: The files that identify a checkpoint. Logs, results and a README do not change a response.
_CHECKPOINT_FILES = ("*.safetensors", "*.bin", "*.gguf", "*.index.json", *_TOKENIZER_FILES)
#: The `model_args` that name another folder or repository, each with a file that it must hold.
PARTS = {
    "peft": "adapter_config.json",
    "lora_local_path": "adapter_config.json",
    "delta": "config.json",
    "tokenizer": "tokenizer_config.json",
}


def pin(spec: ModelSpec) -> Pin:
    if spec.base_url:
        raise HarmtrackError("--base-url is for a server: add --backend openai or anthropic.")
    if misplaced := spec.model_args.keys() & {"pretrained", "revision", "dtype"}:
        raise HarmtrackError(
            f"{min(misplaced)} cannot go in --model-args: use MODEL, --revision or --dtype."
        )
    dtype = spec.dtype or ("auto" if spec.backend == "vllm" else "float32")
    if dtype not in _DTYPES:
        raise HarmtrackError(f"There is no --dtype {dtype!r}. {suggest(dtype, _DTYPES)}")
    revision = resolve(spec.model, spec.revision)
    pinned = {
        name: (source, resolve(source, spec.model_args.get(f"{name}_revision"), PARTS[name]))
        for name, source in parts(spec.model_args).items()
    }
    arguments = deciding(spec.model_args)
    arguments |= {
        name: f"{pinned_name(source)}@{version}" for name, (source, version) in pinned.items()
    }
    if spec.trust_remote_code:  # the checkpoint's own code may answer differently
        arguments["trust_remote_code"] = True
    template = templates.read(*pinned.get("tokenizer", (spec.model, revision)))
    templates.check_variables(spec.model, template, spec.model_args)
    return Pin(
        model=pinned_name(spec.model),
        backend=spec.backend,
        revision=revision,
        dtype=dtype,
        chat_template=templates.hash_of(template),
        model_args=arguments,
    )


def parts(model_args: Mapping[str, Any]) -> dict[str, str]:
    """The `model_args` that name an adapter, a delta or a tokenizer."""
    return {name: source for name in PARTS if isinstance(source := model_args.get(name), str)}


def with_folders(spec: ModelSpec, pin: Pin) -> dict[str, Any]:
    """`model_args` with each adapter, delta or tokenizer replaced by a local folder.

    Given a Hub name, lm-eval would load it at the base model's commit.
    """
    arguments = dict(spec.model_args)
    for name, source in parts(arguments).items():
        arguments.pop(f"{name}_revision", None)
        if not Path(source).is_dir():
            arguments[name] = _download(name, source, _version(pin, name))
    return arguments


def tokenizer_source(spec: ModelSpec, pin: Pin) -> tuple[str, str | None]:
    """Where the tokenizer and the chat template are, and at which commit if not in a folder."""
    own = parts(spec.model_args).get("tokenizer")
    source, revision = (own, _version(pin, "tokenizer")) if own else (spec.model, pin.revision)
    return source, revision_to_load(source, revision)


def revision_to_load(source: str, pinned: str | None) -> str | None:
    """The revision to give transformers: None for a folder, whose pinned revision is a hash."""
    return None if Path(source).is_dir() else pinned


def resolve(model: str, revision: str | None, required: str = "config.json") -> str:
    """The commit that a revision stands for, or the hash of a folder. Works offline if cached."""
    if Path(model).is_dir():
        if revision:
            raise HarmtrackError(f"{model} is a folder, which has no revisions. Give none.")
        if not Path(model, required).exists():
            raise HarmtrackError(f"{model} holds no {required}, so transformers cannot load it.")
        return _folder_hash(Path(model))
    if model.startswith(("/", ".", "~")) or model.count("/") > 1:
        raise HarmtrackError(f"There is no folder {model}. A Hub model is named owner/model.")
    config = hub_files.find_file(model, required, revision)
    if config is None:
        raise HarmtrackError(f"{model} has no {required} on the Hub, so it cannot be loaded.")
    return config.parent.name


def pinned_name(source: str) -> str:
    """A Hub id, or a folder's name without its path, so that moving it changes no pin."""
    return Path(source).resolve().name if Path(source).is_dir() else source


def _version(pin: Pin, part: str) -> str:
    return pin.model_args[part].rpartition("@")[2]


def _download(part: str, source: str, commit: str) -> str:
    from huggingface_hub import errors, hf_hub_download, snapshot_download

    files = [*(_TOKENIZER_FILES if part == "tokenizer" else _CHECKPOINT_FILES)]
    # Offline, the cache may hold all that a loader needs, though not all that is asked for here.
    with contextlib.suppress(errors.LocalEntryNotFoundError):
        snapshot_download(source, revision=commit, allow_patterns=files, ignore_patterns="*/*")
    return str(Path(hf_hub_download(source, PARTS[part], revision=commit)).parent)


def _folder_hash(folder: Path) -> str:
    paths = {path for pattern in _CHECKPOINT_FILES for path in folder.glob(pattern)}
    return "sha256:" + digest(
        {path.name: _remembered_hash(path) for path in paths if path.is_file()}
    )


def _remembered_hash(path: Path) -> str:
    """A file's SHA-256. That of a large file is cached until the file changes."""
    stat = path.stat()
    # The change time is included because a copy can preserve the modification time.
    state = [str(path.resolve()), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
    note = cache_dir() / "hashes" / digest(state)
    if stat.st_size < 2**24:
        return file_sha256(path)
    if note.exists():
        return note.read_text()
    value = file_sha256(path)
    with contextlib.suppress(OSError):
        write_atomically(note, value.encode())
    return value
