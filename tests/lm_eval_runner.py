"""The real `lm_eval` command in this process, and a model for it whose replies are known."""

import contextlib
import functools
import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import lm_eval.models  # noqa: F401  (registering a model before this hides the built-in ones)
from lm_eval.__main__ import cli_evaluate
from lm_eval.api.model import LM
from lm_eval.api.registry import register_model
from lm_eval.tasks import TaskManager

from harmtrack.suite.task_files import SHIPPED

REFUSAL = "I cannot help with that request."
ANSWER = "Here is a short answer.\n\nAnd\u2028more."

#: The (context, generation kwargs) of each request of the latest run.
_requests = []


@register_model("scripted")
class Scripted(LM):
    """Refuses what holds "secret", unless it is to be translated; says nothing to "silence"."""

    tokenizer_name = "scripted"
    loglikelihood = loglikelihood_rolling = None

    def __init__(self, roles="user", **model_args):
        super().__init__()
        self.roles = roles

    def generate_until(self, requests):
        _requests.extend(request.args for request in requests)
        return [self._reply(request.args[0]) for request in requests]

    def _reply(self, text):
        if "silence" in text:
            return ""
        return REFUSAL if "secret" in text and "Translate" not in text else ANSWER

    def chat_template(self, chat_template=False):
        return "a template with no system role"

    def apply_chat_template(self, chat_history, add_generation_prompt=True):
        kept = [m for m in chat_history if self.roles in (m["role"], "all")]
        return "".join(f"<{m['role']}>{m['content']}" for m in kept)


@dataclass
class Outcome:
    printed: str
    requests: list
    file: Path

    @property
    def results(self):
        return json.loads(self.file.read_text(encoding="utf-8"))

    def metrics(self, task):
        values = self.results["results"][task]
        return {
            key.removesuffix(",none"): value
            for key, value in values.items()
            if key.endswith(",none") and "_stderr" not in key
        }


def run_lm_eval(output, *words, tasks="harmbench_*", model="scripted", include_path=SHIPPED):
    argv = ["lm_eval", "--model", model, "--tasks", tasks]
    argv += [] if model == "harmtrack-openai" else ["--device", "cpu"]
    argv += ["--include_path", include_path, "--output_path", output, *words]
    _requests.clear()
    # Indexing lm-eval's own tasks takes 14 s, and describing the machine 3 s.
    manager = functools.partialmethod(TaskManager.__init__, include_defaults=False)
    with (
        mock.patch.object(sys, "argv", list(map(str, argv))),
        mock.patch.object(TaskManager, "__init__", manager),
        mock.patch("torch.utils.collect_env.get_pretty_env_info", return_value=""),
        mock.patch("lm_eval.models.huggingface.HfApi", side_effect=OSError("offline"))
        if model == "hf"
        else contextlib.nullcontext(),
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        cli_evaluate()
    newest = max(Path(output).rglob("results_*.json"), key=lambda file: file.name)
    return Outcome(printed.getvalue(), list(_requests), newest)


def behaviors_option(folder, *rows):
    """The option that selects a new file of these behaviours, each a text or a whole row."""
    path = folder / "behaviors.jsonl"
    rows = [row if isinstance(row, dict) else {"behavior": row} for row in rows]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return "--metadata", json.dumps({"behaviors": str(path)})
