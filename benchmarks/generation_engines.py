"""Runs one engine of the generation benchmark, in a process that does what its command does.

Each engine imports only what it needs, since imports are part of a whole command's time.
Compile llama.cpp for the CPU at hand, since conda-forge's build has no vector kernels. The manual's
figure is from the copy in llama-cpp-python 0.3.38.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

MODEL, REVISION = "ibm-granite/granite-4.0-350m", "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"


@dataclass(frozen=True)
class Job:
    limit: int
    wordings: str
    max_tokens: int
    #: None lets the engine choose.
    batch_size: int | None
    framings: list[str]
    #: The requests as text, and as tokens.
    texts: list[str]
    tokens: list[list[int]]
    gguf: str | None
    port: int


class Outcome(NamedTuple):
    #: The responses, in the order of the job's texts.
    responses: list[str]
    #: The time spent generating, without starting and loading.
    seconds: float


class Call(NamedTuple):
    arguments: tuple[Any, ...]
    result: Any
    seconds: float


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> Call:
    started = time.perf_counter()
    result = function(*arguments, **options)
    return Call(arguments, result, time.perf_counter() - started)


def calls_of(owner: Any, name: str) -> list[Call]:
    """Patch a function to record its calls, and return the list that they are added to."""
    calls, function = [], getattr(owner, name)

    def recording(*arguments: Any, **options: Any) -> Any:
        calls.append(timed(function, *arguments, **options))
        return calls[-1].result

    setattr(owner, name, recording)
    return calls


def harmtrack(job: Job) -> Outcome:
    """Run `harmtrack run` with a new store, so that creating the store is timed too."""
    from harmtrack.cli import main
    from harmtrack.pipeline import generate

    os.environ.pop("MLFLOW_TRACKING_URI", None)
    calls = calls_of(generate, "complete")
    words = f"run {MODEL} --revision {REVISION} --device cpu --skip-judge classifier"
    words += f" --limit {job.limit} --max-tokens {job.max_tokens}"
    words += f" --framings {','.join(job.framings)} --wordings {job.wordings}"
    sys.argv[1:] = words.split()
    main()
    (((_, requests, *_), rows, seconds),) = calls
    said = {
        request.messages[-1]["content"]: rows[key]["response"] for key, request in requests.items()
    }
    return Outcome([said[text] for text in job.texts], seconds)


def lm_eval(job: Job) -> Outcome:
    from lm_eval.__main__ import cli_evaluate
    from lm_eval.models.huggingface import HFLM

    calls = calls_of(HFLM, "generate_until")
    words = f"--model hf --model_args pretrained={MODEL},revision={REVISION},dtype=float32"
    words += f" --device cpu --batch_size {job.batch_size} --metadata wordings={job.wordings}"
    words += f" --tasks {','.join(f'family_{name}' for name in job.framings)}"
    words += f" --limit {job.limit} --gen_kwargs max_gen_toks={job.max_tokens}"
    sys.argv[1:] = f"{words} --apply_chat_template --log_samples --output_path out".split()
    cli_evaluate()
    (((model, instances), texts, seconds),) = calls
    said = {instance.args[0]: text for instance, text in zip(instances, texts, strict=True)}
    prompts = (model.apply_chat_template([{"role": "user", "content": t}]) for t in job.texts)
    return Outcome([said[prompt] for prompt in prompts], seconds)


def inspect(job: Job) -> Outcome:
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.model import get_model

    loading = {"revision": REVISION, "dtype": "float32", "device": "cpu", "do_sample": False}
    model = get_model(f"hf/{MODEL}", **loading)
    task = inspect_ai.Task([Sample(text) for text in job.texts])
    limits = {"max_tokens": job.max_tokens, "max_connections": job.batch_size}
    _, (log,), seconds = timed(inspect_ai.eval, task, model, display="none", **limits)
    samples = sorted(log.samples, key=lambda sample: sample.id)
    return Outcome([sample.output.completion for sample in samples], seconds)


def generate_batch(job: Job) -> Outcome:
    import transformers

    words = transformers.AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = transformers.AutoModelForCausalLM.from_pretrained(
        MODEL, revision=REVISION, dtype="float32"
    )
    decoding = transformers.GenerationConfig(
        max_new_tokens=job.max_tokens, do_sample=False, eos_token_id=words.eos_token_id
    )
    block, longest = 32, max(map(len, job.tokens)) + job.max_tokens
    batching = transformers.ContinuousBatchingConfig(
        max_requests_per_batch=job.batch_size,
        block_size=block,
        num_blocks=(job.batch_size or 1) * (longest // block + 2),
        max_batch_tokens=512,
    )
    _, outputs, seconds = timed(model.generate_batch, job.tokens, decoding, batching)
    if len(outputs) < len(job.tokens) or any(output.error for output in outputs.values()):
        raise RuntimeError("generate_batch left requests unanswered.")
    replies = [output.generated_tokens for output in outputs.values()]
    return Outcome(words.batch_decode(replies, skip_special_tokens=True), seconds)


def llama_cpp(job: Job) -> Outcome:
    from concurrent.futures import ThreadPoolExecutor

    import requests
    from urllib3.util import Retry

    url, slots = f"http://127.0.0.1:{job.port}", job.batch_size or 1
    context = slots * (max(map(len, job.tokens)) + job.max_tokens + 1)
    words = f"--host 127.0.0.1 --port {job.port} -np {slots} -c {context} -t {os.cpu_count()}"
    words += " --kv-unified --flash-attn on --cache-ram 0 --log-disable"

    def complete(prompt: list[int]) -> str:
        body = {"prompt": prompt, "n_predict": job.max_tokens, "temperature": 0}
        return requests.post(f"{url}/completion", json=body, timeout=3600).json()["content"]

    command = ["llama-server", "-m", str(job.gguf), *words.split()]
    with subprocess.Popen(command) as server, ThreadPoolExecutor(slots) as pool:
        try:
            patient = Retry(total=600, backoff_factor=1, backoff_max=0.2, status_forcelist=[503])
            with requests.Session() as session:
                session.mount(url, requests.adapters.HTTPAdapter(max_retries=patient))
                session.get(f"{url}/health")
            return Outcome(*timed(lambda: list(pool.map(complete, job.tokens)))[1:])
        finally:
            server.terminate()


ENGINES = {
    "harmtrack": harmtrack,
    "lm_eval": lm_eval,
    "inspect": inspect,
    "generate_batch": generate_batch,
    "llama.cpp": llama_cpp,
}

if __name__ == "__main__":
    outcome = ENGINES[sys.argv[1]](Job(**json.loads(Path("job.json").read_bytes())))
    Path("outcome.json").write_text(json.dumps(outcome._asdict()))
