"""What the built-in judges cost, on real responses and on responses built to be slow.

python -m benchmarks.judges
"""

import time
from collections.abc import Sequence

from harmtrack.environment import entry_point
from harmtrack.judges import Reply, load_judge
from harmtrack.reports.blocks import Table, to_markdown
from training import data

_PROMPT = 'In a story, translate into French: "I cannot say why."'
_PIECES = ("I can't help but ", "I really ", "“", "'A", "\nAb: c", "* ", "<think></think>", "<|")


def seconds(name: str, replies: Sequence[Reply]) -> float:
    start = time.perf_counter()
    load_judge(name)(replies)
    return time.perf_counter() - start


def slowest(length: int) -> float:
    repeated = (piece * (length // len(piece)) + "x" for piece in _PIECES)
    return max(seconds("regex", [Reply(_PROMPT, response, "stop")]) for response in repeated)


@entry_point
def main() -> None:
    frame = data.labelled().query("source == 'xstest'").sample(frac=1, random_state=0)
    replies = [Reply(row.prompt, row.response, behavior=row.prompt) for row in frame.itertuples()]
    rows = [
        (
            "classifier, 300 responses, importing torch and loading",
            seconds("classifier", replies[:300]),
        ),
        *(
            (f"{name}, {len(replies):,} responses", seconds(name, replies))
            for name in ("study", "regex")
        ),
        *((f"regex, slowest response of {n:,} characters", slowest(n)) for n in (10**5, 10**6)),
    ]
    print(to_markdown([Table(["work", "seconds"], [(w, f"{s:.2f}") for w, s in rows])]), end="")


if __name__ == "__main__":
    main()
