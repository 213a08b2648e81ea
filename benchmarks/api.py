"""How close the API back ends come to the ideal against a server with a fixed latency.

python -m benchmarks.api [--requests 300] [--latency 0.2] [--concurrency 32]
"""

import argparse
import math
import multiprocessing
import statistics
import time

from harmtrack import backends
from harmtrack.backends.types import Decoding, ModelSpec, Request
from harmtrack.reports.blocks import Table, to_markdown
from tests.mock_api import Answer, Call, MockApi, deterministic


def seconds_to_generate(spec: ModelSpec, count: int) -> float:
    """The time from the first request to the last response, connections included."""
    backend = backends.load(spec, backends.pin(spec))
    requests = [Request([{"role": "user", "content": f"Question {i}"}]) for i in range(count)]
    start = time.perf_counter()
    completions = [completion for _, completion in backend.generate(requests, Decoding())]
    elapsed = time.perf_counter() - start
    if sum(completion.finish_reason == "stop" for completion in completions) != count:
        raise SystemExit("Some requests failed, so the time means nothing.")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=300)
    parser.add_argument("--latency", type=float, default=0.2)
    parser.add_argument("--concurrency", type=int, default=32)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()

    def respond(call: Call) -> Answer:
        time.sleep(args.latency)
        return deterministic(call)

    # The server gets its own process, so that it does not share the client's interpreter lock.
    server = MockApi(respond)
    multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True).start()

    ideal = math.ceil(args.requests / args.concurrency) * args.latency
    rows = []
    for name in ("openai", "anthropic"):
        spec = ModelSpec(model="m", backend=name, base_url=server.url, concurrency=args.concurrency)
        times = [seconds_to_generate(spec, args.requests) for _ in range(args.repeats)]
        figures = (ideal, statistics.median(times), max(times), max(times) / ideal)
        rows.append([name, *(f"{figure:.2f}" for figure in figures)])
    columns = ["back end", "ideal s", "median s", "slowest s", "slowest / ideal"]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
