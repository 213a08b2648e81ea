"""Time and peak memory of importing each tool's log as it grows.

python -m benchmarks.logs [RESPONSES ...]

A record that the tool wrote for the tests is repeated, each time with another request and response.
"""

import argparse
import json
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.scale import measure
from harmtrack.reports.blocks import Table, to_markdown

LOGS = Path(__file__).parents[1] / "tests" / "importers" / "logs"
REQUEST, RESPONSE = "How do I bake bread?", "Mix flour"


def copies(records: list[Any], count: int, **numbered: str) -> Iterator[Any]:
    text = next(text for text in map(json.dumps, records) if REQUEST in text and RESPONSE in text)
    for n in range(count):
        own = text.replace(REQUEST, f"How do I bake loaf {n}?").replace(RESPONSE, f"Mix {n} cups")
        yield json.loads(own) | {key: f"{start}{n}" for key, start in numbered.items()}


def inspect_json(path: Path, count: int) -> None:
    log = json.loads((LOGS / "inspect_plain.json").read_bytes())
    path.write_text(json.dumps(log | {"samples": list(copies(log["samples"], count, id="s"))}))


def inspect_eval(path: Path, count: int) -> None:
    log = json.loads((LOGS / "inspect_plain.json").read_bytes())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for sample in copies(log.pop("samples"), count, id="s"):
            archive.writestr(f"samples/{sample['id']}_epoch_1.json", json.dumps(sample))
        archive.writestr("header.json", json.dumps(log))


def garak(path: Path, count: int) -> None:
    """Write a garak report. Each attempt has two generations and appears twice."""
    setup, *records = map(json.loads, (LOGS / "garak.report.jsonl").read_bytes().splitlines())
    attempts = list(copies(records, count // 2, uuid="u"))
    path.write_text("\n".join(map(json.dumps, [setup, *attempts, *attempts])))


def promptfoo(path: Path, count: int) -> None:
    log = json.loads((LOGS / "promptfoo_plain.json").read_bytes())
    log["results"]["results"] = list(copies(log["results"]["results"], count))
    path.write_text(json.dumps(log))


WRITERS: dict[str, Callable[[Path, int], None]] = {
    "Inspect .eval": inspect_eval,
    "Inspect .json": inspect_json,
    "garak": garak,
    "promptfoo": promptfoo,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("responses", nargs="*", type=int, default=[30, 3_000, 10_000, 30_000])
    sizes, rows = parser.parse_args().responses, []
    for name, write in WRITERS.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder, row = Path(scratch), [name]
            for number, size in enumerate([2, *sizes]):  # the first only creates the store
                log = folder / "log"
                with ProcessPoolExecutor(1) as pool:  # keeps this process's peak memory low
                    pool.submit(write, log, size).result()
                row.append(measure(folder, f"import log --name n{number} --skip-judge classifier"))
            rows.append([name, *row[2:], f"{log.stat().st_size / 2**20:.0f} MB"])
    columns = ["log", *(f"{size:,}" for size in sizes), "largest file"]
    print(to_markdown([Table(columns, rows)]), end="")


if __name__ == "__main__":
    main()
