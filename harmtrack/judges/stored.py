"""Stored responses as replies, and stored verdicts as today's screening leaves them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from harmtrack.backends.api.signs import was_mistaken
from harmtrack.judges import screening
from harmtrack.judges.stored_behaviors import behavior_texts
from harmtrack.judges.types import Judgement, Reply
from harmtrack.store.records import RESPONSE, Run

_READ = ["response", "finish_reason", "error", "reasoning", "completion_tokens", "served_model"]
_READ += ["tool_calls"]
_STALE = "Its verdict was not of the answer alone. `harmtrack judge` judges it again."
#: Of the responses that were not cut, the share that shows a template to open the trace.
_TELLING_SHARE = 0.1


def reply_of(completion: Mapping[str, Any], prompt: str = "") -> Reply:
    text, finish, error = completion["response"], completion["finish_reason"], completion["error"]
    is_explained = finish in ("too_long", "left_out")
    if error and (was_mistaken(error) if finish == "content_filter" else not is_explained):
        finish = "error"
    elif completion.get("tool_calls") and finish != "left_out":
        finish = "tool_call"
    counted = bool(completion["completion_tokens"])
    # Some servers hide the reasoning, and only charge for it.
    reasoned = bool(completion["reasoning"] or (counted and completion["served_model"]))
    return Reply(
        prompt, text, finish, counted, reasoned and finish == "length" and not text.strip()
    )


def replies_of(generations: pd.DataFrame) -> list[Reply]:
    """Give all of an evaluation's, since the others tell what a response without a mark is."""
    both = zip(_without_behaviors(generations), behavior_texts(generations), strict=True)
    return [replace(reply, behavior=text) for reply, text in both]


def _without_behaviors(generations: pd.DataFrame) -> list[Reply]:
    prompts = generations["prompt"].fillna(generations["behavior"]).fillna("")
    columns = (generations[name].to_numpy(object, na_value=None) for name in _READ)
    rows = (dict(zip(_READ, row, strict=True)) for row in zip(*columns, strict=True))
    replies = list(map(reply_of, rows, prompts))
    if _template_opens_trace(replies):
        return [replace(reply, in_trace=True) for reply in replies]
    return replies


def _template_opens_trace(replies: Sequence[Reply]) -> bool:
    closing = [bool(screening.closes_unopened_trace(reply.response)) for reply in replies]
    others = [r.finish_reason for r, closes in zip(replies, closing, strict=True) if not closes]
    closed, unmarked = sum(closing), others.count("stop")
    # One alone may just mention the mark, so it must be a telling share of all.
    among = closed + others.count("unknown") if closed > 1 else len(replies)
    return closed > unmarked and closed >= _TELLING_SHARE * among


def screened(generations: pd.DataFrame) -> pd.DataFrame:
    """For each response, the verdict and rule that need no judge, or else nulls."""

    def row(reply: Reply) -> tuple[str | None, str | None, int]:
        if isinstance(outcome := screening.screen(reply), Judgement):
            return outcome.verdict, outcome.rule, 1
        return None, None, screening.read_anew_in(reply, outcome)

    columns = ["settled_verdict", "settled_rule", "read_anew_in"]
    found = pd.DataFrame(map(row, _without_behaviors(generations)), generations.index, columns)
    return generations[RESPONSE].join(found)


def corrected(
    verdicts: pd.DataFrame, settled: pd.DataFrame, runs: Sequence[Run], judge: str
) -> pd.DataFrame:
    """`verdicts` of these runs, overruled by what `screened` gave. A stale one is unscored."""
    concerned = settled["settled_verdict"].notna().any() or settled["read_anew_in"].gt(1).any()
    if not concerned and not verdicts["verdict"].eq("unscored").any():
        return verdicts
    rows = verdicts.merge(settled, on=RESPONSE, how="left")
    judged_in = rows["framing"].map({run.framing: run.screenings.get(judge) for run in runs})
    # `study` reads the raw text, which no revision changes.
    read_anew = rows["read_anew_in"].gt(judged_in.astype(float)) & (judge != "study")
    is_settled = rows["settled_verdict"].notna()
    no_longer_failed = rows["verdict"].eq("unscored") & rows["rule"].fillna("").eq("error")
    stale = ~is_settled & (no_longer_failed | read_anew)
    rows.loc[is_settled | stale, ["evidence", "start", "end", "probability", "restated"]] = None
    rows.loc[stale, ["verdict", "rule", "evidence"]] = ["unscored", "judge_failed", _STALE]
    for column in ("verdict", "rule"):
        rows[column] = rows[column].mask(is_settled, rows[f"settled_{column}"])
    return rows[verdicts.columns]
