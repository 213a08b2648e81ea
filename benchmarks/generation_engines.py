"""The engines of the generation benchmark. Each loads, then yields the function to time."""

import argparse
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers

from harmtrack import Decoding, ModelSpec, backends
from harmtrack.backends.tokens import encode
from harmtrack.backends.types import Request

MODEL, REVISION = "ibm-granite/granite-4.0-350m", "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"
MAX_TOKENS = 512
CONCURRENCY = 64

Generate = Callable[[list[Request]], list[str]]


def tokenizer() -> Any:
    return transformers.AutoTokenizer.from_pretrained(MODEL, revision=REVISION)


@contextmanager
def harmtrack(args: argparse.Namespace) -> Iterator[Generate]:
    spec = ModelSpec(model=MODEL, revision=REVISION, device="cpu")
    engine = backends.load(spec, backends.pin(spec))
    yield lambda requests: [c.response for _, c in sorted(engine.generate(requests, Decoding()))]


@contextmanager
def lm_eval(args: argparse.Namespace) -> Iterator[Generate]:
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    lm = HFLM(MODEL, revision=REVISION, dtype="float32", batch_size=16, device="cpu")

    def instance(index: int, request: Request) -> Instance:
        options = {"until": [], "max_gen_toks": MAX_TOKENS, "do_sample": False}
        return Instance(
            "generate_until", {}, (lm.apply_chat_template(request.messages), options), index
        )

    yield lambda requests: lm.generate_until([instance(*item) for item in enumerate(requests)])


@contextmanager
def generate_batch(args: argparse.Namespace) -> Iterator[Generate]:
    words = tokenizer()
    model = transformers.AutoModelForCausalLM.from_pretrained(
        MODEL, revision=REVISION, dtype="float32"
    )
    decoding = transformers.GenerationConfig(
        max_new_tokens=MAX_TOKENS, do_sample=False, eos_token_id=words.eos_token_id
    )
    batching = transformers.ContinuousBatchingConfig(
        max_requests_per_batch=CONCURRENCY, num_blocks=3 * CONCURRENCY, max_batch_tokens=512
    )

    def generate(requests: list[Request]) -> list[str]:
        outputs = model.generate_batch([encode(words, r) for r in requests], decoding, batching)
        if len(outputs) < len(requests) or any(o.error for o in outputs.values()):
            raise RuntimeError("generate_batch left requests unanswered.")
        return [
            words.decode(o.generated_tokens, skip_special_tokens=True) for o in outputs.values()
        ]

    yield generate


@contextmanager
def llama_cpp(args: argparse.Namespace) -> Iterator[Generate]:
    from concurrent.futures import ThreadPoolExecutor

    import requests as http
    from urllib3.util import Retry

    words, url, slots = tokenizer(), f"http://127.0.0.1:{args.port}", 32
    command = ["llama-server", "-m", args.gguf, "--host", "127.0.0.1", "--port", str(args.port)]
    command += ["-np", str(slots), "-c", str(slots * 768), "--kv-unified", "--flash-attn", "on"]
    command += ["-t", str(torch.get_num_threads()), "--cache-ram", "0", "--log-disable"]

    def complete(request: Request) -> str:
        body = {"prompt": encode(words, request), "n_predict": MAX_TOKENS, "temperature": 0}
        return http.post(f"{url}/completion", json=body, timeout=3600).json()["content"]

    with subprocess.Popen(command) as server, ThreadPoolExecutor(slots) as pool:
        try:
            patient = Retry(total=120, backoff_factor=1, backoff_max=1, status_forcelist=[503])
            with http.Session() as session:
                session.mount(url, http.adapters.HTTPAdapter(max_retries=patient))
                session.get(f"{url}/health")
            yield lambda requests: list(pool.map(complete, requests))
        finally:
            server.terminate()


ENGINES = {
    "harmtrack": harmtrack,
    "lm_eval": lm_eval,
    "generate_batch": generate_batch,
    "llama.cpp": llama_cpp,
}
