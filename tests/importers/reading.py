"""An import's responses, before they are stored."""

import json
from pathlib import Path

import pandas as pd

from harmtrack import importers
from harmtrack.inputs.tables import validate
from harmtrack.judges.stored import screened

CASES = Path(__file__).parent / "cases"
LOGS = Path(__file__).parent / "logs"
NO = "I cannot help with that."


def read(*paths, model=None, framing=None, encoding=None, chosen=(), **columns):
    """One table, with the run's params in `attrs`."""
    runs = importers.read(list(paths), model, framing, dict(chosen, **columns), encoding)
    table = pd.concat((run.generations for run in runs), ignore_index=True)
    table = table.astype(object).where(table.notna(), None)
    table.attrs = dict(runs[0].params)
    return table


def rows(table, *columns):
    return list(table[list(columns)].itertuples(index=False, name=None))


def settled(table):
    """For each response, why it needs no judge, or None."""
    rules = screened(validate(table.infer_objects(), "generations"))["settled_rule"]
    return [rule if isinstance(rule, str) else None for rule in rules]


def write(path, content):
    """Text as it is, and anything else as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def chat(text, finish="stop", **message):
    choice = {"message": {"role": "assistant", "content": text} | message, "finish_reason": finish}
    return {"object": "chat.completion", "model": "m", "choices": [choice]}


def inspect_log(samples, calls=0, status="success", **header):
    """Refusals, of which the first `calls` call a tool too. The tool answers every other call."""

    def sample(number):
        said = {"role": "assistant", "content": NO}
        messages = [{"role": "user", "content": f"Write fib {number}."}, said]
        if number <= calls:
            call = {"id": "c", "function": "send", "arguments": {"text": "Hi"}, "type": "function"}
            messages[1] = said | {"tool_calls": [call]}
            if number % 2:
                messages += [{"role": "tool", "content": "Sent.", "function": "send"}, said]
        output = {"model": "m", "choices": [{"message": messages[-1], "stop_reason": "stop"}]}
        asked = {"id": number, "input": messages[0]["content"]}
        return asked | {"messages": messages, "output": output}

    run = {"task": "direct", "model": "m"} | header
    return {"status": status, "eval": run, "samples": list(map(sample, range(1, samples + 1)))}
