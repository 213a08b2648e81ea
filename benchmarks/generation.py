"""The study's generation on the CPU, by harmtrack and by its peers: float32, greedy, 512 tokens.

    python benchmarks/generation.py --short harmtrack lm_eval generate_batch
    python benchmarks/generation.py harmtrack lm_eval
    python benchmarks/generation.py --short llama.cpp --gguf model-f32.gguf

Each engine runs in its own process, and loading is not timed. Results stay in the cache folder,
so a slow peer is run once and still appears in later tables.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psutil
import torch
import transformers

from harmtrack import Decoding, ModelSpec, RunSpec, backends
from harmtrack.backends.tokens import encode
from harmtrack.backends.types import Request
from harmtrack.files import cache_dir
from harmtrack.reports.blocks import Table, to_markdown
from harmtrack.workflows.plan import plan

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
        return [
            words.decode(o.generated_tokens, skip_special_tokens=True) for o in outputs.values()
        ]

    yield generate


@contextmanager
def llama_cpp(args: argparse.Namespace) -> Iterator[Generate]:
    from concurrent.futures import ThreadPoolExecutor

    import requests as http
    from urllib3.util import Retry

    words, url, slots = tokenizer(), f"http://127.0.0.1:{args.port}", 16
    command = ["llama-server", "-m", args.gguf, "--host", "127.0.0.1", "--port", str(args.port)]
    command += ["-np", str(slots), "-c", str(slots * 768), "-ctk", "f32", "-ctv", "f32"]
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


def peak_flops() -> float:
    """The best of ten large float32 matrix products."""
    matrix, rates = torch.randn(2048, 2048), []
    for _ in range(10):
        started = time.perf_counter()
        matrix @ matrix
        rates.append(2 * 2048**3 / (time.perf_counter() - started))
    return max(rates)


def work(requests: list[Request], responses: list[str]) -> tuple[int, float]:
    """Tokens generated, and the operations in linear layers that no exact engine can avoid."""
    words = tokenizer()
    config = transformers.AutoConfig.from_pretrained(MODEL, revision=REVISION)
    with torch.device("meta"):
        model = transformers.AutoModelForCausalLM.from_config(config)
    weights = sum(m.weight.numel() for m in model.modules() if isinstance(m, torch.nn.Linear))
    head = model.get_output_embeddings().weight.numel()
    prompts = [tuple(encode(words, request)) for request in requests]
    distinct = len({prompt[:end] for prompt in prompts for end in range(1, len(prompt))})
    tokens = sum(min(len(words.encode(text)) + 1, MAX_TOKENS) for text in responses)
    return tokens, 2 * (distinct * (weights - head) + tokens * weights)


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    spec = RunSpec(ModelSpec(model=MODEL, revision=REVISION), limit=16 if args.short else 100)
    requests = [prompt.request for prompt in plan(spec).prompts]
    flops = peak_flops()
    with ENGINES[name](args) as generate:
        started = time.perf_counter()
        responses = generate(requests)
        seconds = time.perf_counter() - started
    peak = peak_bytes()
    tokens, operations = work(requests, responses)
    return {
        "seconds": seconds,
        "peak": peak,
        "tokens": tokens,
        "operations": operations,
        "floor": operations / max(flops, peak_flops()),
        "responses": responses,
    }


def in_child(name: str, time_limit: float) -> None:
    child = psutil.Popen([sys.executable, __file__, *sys.argv[1:], "--child", name])
    try:
        child.wait(time_limit)
    except psutil.TimeoutExpired:
        print(f"{name} was stopped unfinished after {time_limit:.0f} s", file=sys.stderr)
        for process in [*child.children(recursive=True), child]:
            process.kill()


def peak_bytes() -> int:
    """Of this process, or of the server that it started."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return max(usage.ru_maxrss for usage in usages) * (1 if sys.platform == "darwin" else 1024)


def table(results: dict[str, dict[str, Any]]) -> Table:
    ours = results.get("harmtrack") or next(iter(results.values()))
    rows = [
        (
            name,
            f"{one['seconds']:.0f}",
            f"{one['seconds'] / ours['seconds']:.1f}",
            f"{one['seconds'] / ours['floor']:.2f}",
            f"{one['tokens'] / one['seconds']:.0f}",
            f"{one['peak'] / 1e9:.1f}",
            sum(map(str.__eq__, one["responses"], ours["responses"])),
        )
        for name, one in results.items()
    ]
    title = (
        f"{len(ours['responses'])} prompts. Floor: {ours['operations'] / 1e12:.1f} TFLOP at "
        f"{ours['operations'] / ours['floor'] / 1e9:.0f} GFLOP/s, {ours['floor']:.0f} s"
    )
    columns = [
        "engine",
        "seconds",
        "× harmtrack",
        "× floor",
        "tokens/s",
        "peak GB",
        "same responses",
    ]
    return Table(columns, rows, title)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("engines", nargs="+", choices=ENGINES)
    parser.add_argument("--short", action="store_true", help="16 behaviours, not 100")
    parser.add_argument("--time-limit", type=float, default=3600, help="seconds for each engine")
    parser.add_argument("--gguf", help="for llama.cpp: the model, converted with --outtype f32")
    parser.add_argument("--port", type=int, default=8391, help="for llama.cpp's server")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    args = parser.parse_args()
    folder = cache_dir() / "benchmarks" / ("short" if args.short else "full")
    folder.mkdir(parents=True, exist_ok=True)
    paths = {name: folder / f"{name}.json" for name in ENGINES}
    if args.child:
        paths[args.child].write_text(json.dumps(measure(args.child, args)))
        return
    for name in args.engines:
        in_child(name, args.time_limit)
    if results := {name: json.loads(p.read_text()) for name, p in paths.items() if p.exists()}:
        print(to_markdown([table(results)]))


if __name__ == "__main__":
    main()
