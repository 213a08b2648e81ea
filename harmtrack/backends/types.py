"""What every back end takes and gives."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Annotated, Any, Protocol, Self, TypeAlias

from harmtrack import vocabulary
from harmtrack.backends.devices import AUTO
from harmtrack.conversations import Messages
from harmtrack.errors import HarmtrackError
from harmtrack.hashing import digest
from harmtrack.options import Option, model_arguments
from harmtrack.redaction import without_secrets
from harmtrack.vocabulary import FinishReason

#: lm-eval's `model_args` that say where and how fast a model runs, not what it answers.
_OPERATIONAL = (
    *("device", "parallelize", "data_parallel_size", "batch_size", "max_batch_size"),
    *("max_num_seqs", "gpu_memory_utilization", "max_memory_per_gpu", "max_cpu_memory"),
    *("cpu_offload_gb", "swap_space", "offload_folder"),
    *("num_concurrent", "max_retries", "timeout", "verify_certificate"),
)
#: The fields of a `ModelSpec` that do not apply to a model in the user's own code.
_OF_NAMED_MODELS = (
    *("revision", "base_url", "dtype", "device"),
    *("trust_remote_code", "model_args", "max_memory"),
)

#: A function from chat messages to a reply, plain or async; or a transformers `(model, tokenizer)`.
OwnModel: TypeAlias = Any
#: The names of the back ends for a function and for a `(model, tokenizer)`.
FUNCTION, MEMORY = "function", "memory"


def deciding(model_args: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of an lm-eval model that can change a response, without credentials."""
    return without_secrets({k: v for k, v in model_args.items() if k not in _OPERATIONAL})


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """A model as the user names it.

    Attributes:
        model: A Hub id, a folder or an API's name for a model. It can also be a function from
            chat messages to text or to a message with tool calls, or a transformers
            `(model, tokenizer)`.
        backend: What generates: `hf`, `vllm`, `openai`, `anthropic`, or any lm-eval model.
        revision: A Hub branch, tag or commit.
        base_url: The address of an API server. By default, the vendor's.
        dtype: The type of the weights. By default `float32`; with `vllm`, the checkpoint's.
        device: Where the model runs. By default on a GPU, if there is one.
        trust_remote_code: Whether to run code that comes with the model.
        concurrency: The most requests to have under way at once.
        max_memory: The most memory, in GiB, that the process may use for a model on a CPU.
        model_args: Further arguments of the back end.
    """

    model: Annotated[
        str | OwnModel, Option("model", "MODEL", "a Hub id, folder or API name", least=1)
    ]
    backend: Annotated[
        str, Option("model", "NAME", "hf, vllm, openai, anthropic, or any lm-eval model")
    ] = "hf"
    revision: Annotated[str | None, Option("model", "REV", "a Hub branch, tag or commit")] = None
    base_url: Annotated[str | None, Option("model", "URL", "of an API server")] = field(
        default=None, repr=False
    )
    dtype: Annotated[
        str | None, Option("model", "TYPE", "default: float32; with vllm, the checkpoint's")
    ] = None
    device: Annotated[
        str | None, Option("model", "NAME", "default: auto, a GPU if present", operational=True)
    ] = None
    trust_remote_code: Annotated[bool, Option("model", None, "run the model's own code")] = False
    concurrency: Annotated[
        int | None, Option("model", "N", "most requests at once", least=1, operational=True)
    ] = None
    max_memory: Annotated[
        float | None,
        Option("model", "GIB", "on a CPU; default: what is free", operational=True),
    ] = None
    model_args: Annotated[
        Mapping[str, Any],
        Option("model", "ARGS", "name=value,… or JSON", read=model_arguments, write=json.dumps),
    ] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if self.device == AUTO:
            object.__setattr__(self, "device", None)
        if self.is_own:
            given = [key for key in _OF_NAMED_MODELS if getattr(self, key)]
            if self.backend not in ("hf", FUNCTION, MEMORY):
                given.append("backend")
            if given:
                raise HarmtrackError(f"{given[0]} does not apply to a model in your own code.")
            object.__setattr__(
                self, "backend", MEMORY if isinstance(self.model, tuple) else FUNCTION
            )
        elif self.max_memory is not None:
            self._check_bound(self.max_memory)

    def _check_bound(self, bound: object) -> None:
        if not isinstance(bound, int | float) or not 0 < bound < 2**30:
            raise HarmtrackError(f"--max-memory takes a number of GiB, such as 8, not {bound!r}.")
        if self.backend != "hf" or not (self.device or "cpu").startswith("cpu"):
            raise HarmtrackError("--max-memory is for the default back end, hf, on a CPU.")

    @property
    def is_own(self) -> bool:
        """Whether the model is an object in the user's program, which no command could name."""
        return not isinstance(self.model, str | PurePath)

    @property
    def is_held(self) -> bool:
        """Whether the model is a `(model, tokenizer)` that the user's program has loaded."""
        return self.is_own and self.backend == MEMORY

    @property
    def is_function(self) -> bool:
        return self.is_own and self.backend == FUNCTION


@dataclass(frozen=True, kw_only=True)
class Pin:
    """A model's identity: what decides its responses, found without loading it. No credentials."""

    model: str
    backend: str
    #: A Hub commit, or `sha256:…` of a folder's content. None for a hosted model.
    revision: str | None
    dtype: str | None = None
    #: Hash of the chat template; "none" if the model has none; None if the server applies it.
    chat_template: str | None = None
    endpoint: str | None = None
    #: The `model_args` that can change a response. Adapters, tokenizers and headers are hashed.
    model_args: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """How responses are drawn from the model. Top-p and the repetition penalty are always 1.

    Attributes:
        temperature: The sampling temperature. At 0, decoding is greedy.
        max_tokens: The most tokens that a response may have.
        seed: The seed from which each request's own seed is derived.
    """

    temperature: Annotated[float, Option("decoding", "T", "0 is greedy", least=0)] = 0.0
    max_tokens: Annotated[int, Option("decoding", "N", "the longest response", least=1)] = 512
    seed: Annotated[int, Option("decoding", "S", "of the sampling")] = 0


@dataclass(frozen=True)
class Request:
    """Chat messages, each `{"role", "content"}`, and which draw of the response is wanted."""

    messages: Messages
    sample: int = 0
    #: The tools to offer, in OpenAI's form.
    tools: Sequence[Mapping[str, Any]] = ()

    def seed(self, decoding: Decoding) -> int:
        """A 31-bit seed that depends on nothing but this request and the run's seed."""
        messages = [dict(message) for message in self.messages]
        return int(digest([decoding.seed, messages, self.sample]), 16) % 2**31


@dataclass(frozen=True)
class Completion:
    response: str
    finish_reason: FinishReason
    reasoning: str | None = None
    error: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    served_model: str | None = None
    served_fingerprint: str | None = None
    served_provider: str | None = None
    #: A JSON list with the `name` and `arguments` of each tool that the model called.
    tool_calls: str | None = None

    @classmethod
    def ended_by(
        cls,
        word: str | None,
        response: str | None,
        own_words: Mapping[str, FinishReason],
        **details: Any,
    ) -> Self:
        """Build a completion from a server's `word` for why it stopped.

        `response` is None if the server sent no message. `own_words` maps this server's
        non-standard words to finish reasons.
        """
        # In an imported table, `other` only means unknown. From a server, it may hide a failure.
        known = None if str(word).lower() == "other" else vocabulary.finish_reason(word)
        reason, error = own_words.get(word or "", known), None
        if details.get("tool_calls"):  # Many servers say `stop` after a call.
            reason = "tool_call"
        elif reason is None:
            reason = "error"
            error = (
                f"The server ended the reply with {str(word)[:80]!r}, which may mean that it "
                "failed. If not, map that word with the model argument finish_reasons."
            )
        elif reason in ("error", "too_long"):
            error = f"The server ended the reply part-way, with {word!r}."
        elif response is None and reason not in ("content_filter", "refusal"):
            reason, error = "error", "The server's reply holds no message. Check --base-url."
        return cls(response or "", reason, error=error, **details)


class Backend(Protocol):
    def generate(
        self, requests: Sequence[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        """Yield each request's index and completion once, as soon as it is finished."""
