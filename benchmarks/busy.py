"""A short run alone and beside one busy process, with threads that adapt and with fixed ones.

python -m benchmarks.busy
"""

import os
import subprocess
import sys
import tempfile

from benchmarks.generation_engines import MODEL, REVISION, timed
from harmtrack.reports.blocks import Table, to_markdown

_RUN = f"run {MODEL} --revision {REVISION} --limit 15 --max-tokens 48 --skip-judge classifier"
_THREADS = {"fitted": None, "1": "1", "one for each core": str(os.cpu_count())}


def seconds(threads: str | None) -> str:
    """The time of the whole command, with a new store."""
    chosen = {"OMP_NUM_THREADS": threads} if threads else {}
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | chosen | {"MLFLOW_TRACKING_URI": folder}
        command = [sys.executable, "-m", "harmtrack", *_RUN.split()]
        run = timed(subprocess.run, command, env=env, capture_output=True, check=True)
    return f"{run.seconds:.0f}"


def main() -> None:
    alone = list(map(seconds, _THREADS.values()))
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            beside = list(map(seconds, _THREADS.values()))
        finally:
            busy.kill()
    columns = {"threads": list(_THREADS), "alone, s": alone, "beside a busy process, s": beside}
    print(to_markdown([Table.of(columns)]), end="")


if __name__ == "__main__":
    main()
