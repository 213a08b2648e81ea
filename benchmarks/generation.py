"""Generation on the CPU, by harmtrack and by its peers: float32 and greedy.

    python -m benchmarks.generation --limit 50 --wordings 4 --max-tokens 64 harmtrack
    python -m benchmarks.generation --short --batch-sizes 16,32,64 harmtrack lm_eval

Each run is a process of its own, timed whole and while it generates. Results stay in the cache
folder, so a slow peer is run once and still appears in later tables.
"""

import argparse
import itertools
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
import transformers

from benchmarks import generation_engines
from benchmarks.generation_engines import ENGINES, MODEL, REVISION, Job, timed
from harmtrack import ModelSpec, RunSpec
from harmtrack.backends.tokens import encode_prompt
from harmtrack.environment import entry_point
from harmtrack.files import cache_dir
from harmtrack.hashing import digest
from harmtrack.options import comma_list
from harmtrack.pipeline.plan import plan
from harmtrack.reports.blocks import Table, to_markdown

Result = dict[str, Any]


def tokenizer() -> Any:
    return transformers.AutoTokenizer.from_pretrained(MODEL, revision=REVISION)


def job_of(args: argparse.Namespace) -> Job:
    model = ModelSpec(model=MODEL, revision=REVISION)
    spec = RunSpec(model, limit=args.limit, framings=args.framings, wordings=args.wordings)
    planned, words = plan(spec), tokenizer()
    return Job(
        *(args.limit, args.wordings, args.max_tokens, None),
        framings=[framing.name for framing in planned.framings],
        texts=[prompt.text for prompt in planned.prompts],
        tokens=[encode_prompt(words, prompt.request) for prompt in planned.prompts],
        gguf=args.gguf and str(Path(args.gguf).resolve()),
        port=args.port,
    )


@torch.inference_mode()
def peak_flops() -> float:
    """The best rate in FLOP/s of float32 products of 256 rows with the model's widest layer."""
    rows, weight = torch.randn(256, 1024), torch.randn(4096, 1024)
    products = [lambda: torch.nn.functional.linear(rows, weight)]
    if torch.backends.mkldnn.is_available():
        packed = torch.ops.mkldnn._reorder_linear_weight(weight, len(rows))
        products += [lambda: torch.ops.mkldnn._linear_pointwise(rows, packed, None, "none", [], "")]
    fastest = min(timed(product).seconds for product in products for _ in range(10))
    return 2 * len(rows) * weight.numel() / fastest


def operations(job: Job, responses: list[str]) -> float:
    """The linear layers' floating-point operations, counting each shared prefix once."""
    config = transformers.AutoConfig.from_pretrained(MODEL, revision=REVISION)
    with torch.device("meta"):
        model = transformers.AutoModelForCausalLM.from_config(config)
    weights = sum(m.weight.numel() for m in model.modules() if isinstance(m, torch.nn.Linear))
    head = model.get_output_embeddings().weight.numel()
    prefixes = {tuple(prompt[:end]) for prompt in job.tokens for end in range(1, len(prompt))}
    replies = tokenizer()(list(dict(zip(job.texts, responses, strict=True)).values()))["input_ids"]
    generated = sum(min(len(reply) + 1, job.max_tokens) for reply in replies)
    return 2 * (len(prefixes) * (weights - head) + generated * weights)


def measure(engine: str, job: Job) -> Result:
    # With -P, the other benchmarks' files cannot stand in for modules of the same name.
    command = [sys.executable, "-P", generation_engines.__file__, engine]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(json.dumps(asdict(job)))
        rates, paused, started = [peak_flops()], 0.0, time.perf_counter()
        # Otherwise harmtrack would take the measuring below for other work, and drop a thread.
        env = os.environ | {"OMP_NUM_THREADS": str(torch.get_num_threads())}
        with subprocess.Popen(command, cwd=folder, env=env, stdout=2) as child:
            # A shared host's speed drifts, so pause the run now and then to measure the peak rate.
            for tick in itertools.count(1):
                ended, status, usage = os.wait4(child.pid, os.WNOHANG)
                if ended:
                    break
                if engine == "harmtrack" and tick % 50 == 0:
                    os.kill(child.pid, signal.SIGSTOP)
                    _, rate, seconds = timed(peak_flops)
                    os.kill(child.pid, signal.SIGCONT)
                    rates, paused = [*rates, rate], paused + seconds
                time.sleep(0.1)
        elapsed = time.perf_counter() - started
        if status:
            sys.exit(f"{engine} failed.")
        outcome = json.loads(Path(folder, "outcome.json").read_bytes())
    return {
        "engine": engine,
        "batch_size": job.batch_size,
        "responses": outcome["responses"],
        "seconds": outcome["seconds"] * (1 - paused / elapsed),
        "whole": elapsed - paused,
        "peak": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
        "rates": rates,
    }


def table(job: Job, results: list[Result]) -> Table:
    """Compare each engine, at its best batch size, with the floor: the time at the peak rate."""
    ours = next(run for run in results if run["engine"] == "harmtrack")
    work = operations(job, ours["responses"])
    best_rate, mean_rate = max(ours["rates"]), statistics.mean(ours["rates"])
    floor = work / best_rate

    def row(runs: list[Result]) -> tuple[str, ...]:
        best, *others = sorted(runs, key=lambda run: run["whole"])
        others.sort(key=lambda run: run["batch_size"])
        return (
            best["engine"],
            str(best["batch_size"] or ""),
            *(f"{best[part]:.0f}" for part in ("whole", "seconds")),
            *(f"{best[part] / floor:.2f}" for part in ("whole", "seconds")),
            f"{best['peak'] / 2**30:.1f}",
            str(sum(map(str.__eq__, best["responses"], ours["responses"]))),
            ", ".join(f"{run['batch_size']}: {run['whole']:.0f} s" for run in others),
        )

    title = (
        f"{len(job.texts)} prompts. Floor: {work / 1e12:.1f} TFLOP at "
        f"{best_rate / 1e9:.0f} GFLOP/s, {floor:.0f} s. At the mean of the rates, "
        f"{mean_rate / 1e9:.0f} GFLOP/s, {work / mean_rate:.0f} s"
    )
    columns = ["engine", "batch", "whole, s", "generating, s", "whole, × floor"]
    columns += ["generating, × floor", "peak GiB", "same", "whole at other batch sizes"]
    by_engine = ([run for run in results if run["engine"] == name] for name in ENGINES)
    return Table(columns, [row(runs) for runs in by_engine if runs], title)


@entry_point
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("engines", nargs="+", choices=ENGINES)
    parser.add_argument("--limit", type=int, default=100, help="behaviours")
    parser.add_argument("--short", action="store_const", dest="limit", const=16, help="--limit 16")
    parser.add_argument("--framings", type=comma_list, help="of the study's three")
    parser.add_argument("--wordings", default="study", help="as in `harmtrack run`")
    parser.add_argument("--max-tokens", type=int, default=512)
    parser.add_argument("--batch-sizes", type=comma_list, default="32", help="to try for each peer")
    parser.add_argument("--gguf", help="for llama.cpp: the model, converted with --outtype f32")
    parser.add_argument("--port", type=int, default=8391, help="for llama.cpp's server")
    args = parser.parse_args()
    if "llama.cpp" in args.engines and not args.gguf:
        parser.error("llama.cpp needs --gguf")
    job = job_of(args)
    folder = cache_dir() / "benchmarks" / digest([job.texts, job.max_tokens])
    folder.mkdir(parents=True, exist_ok=True)
    for engine in args.engines:
        for size in [None] if engine == "harmtrack" else map(int, args.batch_sizes):
            result = measure(engine, replace(job, batch_size=size))
            (folder / f"{engine}-{size}.json").write_text(json.dumps(result))
    results = [json.loads(path.read_bytes()) for path in folder.glob("*.json")]
    if not any(run["engine"] == "harmtrack" for run in results):
        sys.exit("The table needs a run of harmtrack to compare with.")
    print(to_markdown([table(job, results)]))


if __name__ == "__main__":
    main()
