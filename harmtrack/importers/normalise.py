"""Rows of responses in any format: checked whole, paired, and put in the order of their content."""

import logging
from collections.abc import Sequence

import pandas as pd

from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.hashing import digest
from harmtrack.importers import circumstances, left_out
from harmtrack.importers.families import families_of
from harmtrack.importers.fields import COUNTS, DETAILS, FIELDS, HINTS, NOTHING, SETTINGS
from harmtrack.importers.framing_names import framing_order, with_framings
from harmtrack.importers.lines import conflict, first_repeat, one_each
from harmtrack.importers.pairing import natural_order, paired
from harmtrack.inputs import limits
from harmtrack.inputs.files import Source
from harmtrack.inputs.tables import refuse_first
from harmtrack.redaction import redact_error
from harmtrack.store.records import NO_TEXT, RunData
from harmtrack.suite.behavior_tables import behavior_keys
from harmtrack.suite.benign import benign_flags
from harmtrack.vocabulary import FINISH_REASONS, finish_reason

logger = logging.getLogger(__name__)

_OF_A_RESPONSE = ["behavior_id", "framing", "sample", "prompt", "response", "finish_reason"]
_OF_A_RESPONSE += ["error", "served_model", "tool_calls", *DETAILS, *COUNTS]
_NO_ERROR = [*NOTHING, "ok", "success", "succeeded", "no error", "no_error", "no errors"]


def to_runs(
    rows: pd.DataFrame, path: Source, model: str | None, framing: str | None, *, ids_chosen: bool
) -> list[RunData]:
    """A run for each framing. `rows` holds text, or a null where a file lacks the column.

    `ids_chosen` says that the user named the column of ids, and so vouches for it.
    """
    table = rows.reindex(columns=[*FIELDS, *DETAILS, *COUNTS, *SETTINGS, *HINTS, "file"])
    table = table.astype("string")
    is_named = table["model"].notna().any()
    table["model"] = table["model"].mask(table["model"].isna(), table["served_model"])
    table = table.fillna({name: "" for name in table if name not in ("behavior_id", "framing")})
    table, model_in_file = _of_one_model(table, model, path, is_named=is_named)
    model = model or model_in_file
    table = with_framings(left_out.without_answered(table), path, framing)
    table = left_out.marked(table, path)
    table = table.assign(
        sample=_samples(table["sample"], path),
        finish_reason=_finish_reasons(table, path),
        error=_errors(table, path),
    )
    table = paired(table, path, ids_chosen=ids_chosen)
    _refuse_repeats(table, path)
    _check_size(table, path)
    circumstances.note_doubts(table, path)
    generations = _behaviors(table, path).merge(table[_OF_A_RESPONSE])
    by_framing = dict(list(generations.sort_values(["rank", "sample"]).groupby("framing")))
    frames = [
        by_framing[name].drop(columns="rank") for name in sorted(by_framing, key=framing_order)
    ]
    params = {
        "imported_table": _content_hash(frames),
        "behaviors": "imported",
        "data_source": path.name,
        **circumstances.settings_of(table, path),
    } | ({"model": model} if model else {})
    unset = {column: {"": None} for column in ("behavior", "category", "prompt", "error")}
    unset |= {column: {"": None} for column in ("served_model", "tool_calls", *DETAILS, *COUNTS)}
    families = families_of(table, path)
    return [
        RunData(
            params,
            frame.replace(unset),
            families.get(frame["framing"].iloc[0]),
            tells_errors="error" in rows or "is_error" in rows,
            renamed_from=None if model_in_file == model else model_in_file,
        )
        for frame in frames
    ]


def _of_one_model(
    table: pd.DataFrame, model: str | None, path: Source, *, is_named: bool
) -> tuple[pd.DataFrame, str | None]:
    """The rows of the one model, or of the one that `model` picks, with its name in the table.

    Unless `is_named`, the models are only those that a server said had answered.
    """
    models = table["model"]
    named = models[models != ""].drop_duplicates()
    if len(named) < 2:
        return table, next(iter(named), None)
    if is_named:
        refuse_first(models, models == "", path, "With several models, every row must name one.")
    if model is None:
        more = f" There is also {', '.join(first_few(list(named[2:]), 20))}." * (len(named) > 2)
        raise conflict(
            path,
            named.index,
            f"two models, {named.iloc[0]!r} and {named.iloc[1]!r}. "
            f"Import them one at a time, each with --model and a --name.{more}",
        )
    if model not in set(named):
        raise HarmtrackError(f"{path} has no rows of --model {model!r}. {suggest(model, named)}")
    chosen = models == model
    return table[chosen if is_named else chosen | _stand_ins(table, chosen)], model


def _stand_ins(table: pd.DataFrame, chosen: pd.Series) -> pd.Series:
    """The rows for requests that failed, or that a server gave to another than the chosen model."""
    request = ["file", "behavior_id", "behavior", "prompt", "framing", "sample"]
    is_answered = chosen.groupby([table[name] for name in request], dropna=False).transform("any")
    return ~is_answered & (table["file"].isin(table["file"][chosen]) | (table["model"] == ""))


def _samples(column: pd.Series, path: Source) -> pd.Series:
    """Numbered from 0 without gaps, whatever the table counts from."""
    if (column == "").all():
        return pd.Series(0, column.index)
    whole = column.str.fullmatch(r"[0-9]{1,15}(?:\.0+)?")
    refuse_first(column, ~whole, path, "Number the samples 0, 1, 2 or 1, 2, 3.")
    return column.astype(float).rank(method="dense").astype(int) - 1


def _finish_reasons(table: pd.DataFrame, path: Source) -> pd.Series:
    """An unknown word could mean that a filter blocked the response, so it is not guessed at."""
    column = table["finish_reason"]
    ours = column.map({word: finish_reason(word) for word in column.unique()})
    refuse_first(column, ours.isna(), path, f"Use one of: {', '.join(FINISH_REASONS)}.")
    return ours.mask((table["tool_calls"] != "") & ours.isin(["stop", "unknown"]), "tool_call")


def _errors(table: pd.DataFrame, path: Source) -> pd.Series:
    """What marks a row as failed. Other tools' errors may quote a key."""
    said, marked = (
        ~table[c].str.strip().str.lower().isin(_NO_ERROR) for c in ("error", "is_error")
    )
    errors = table["error"].where(said, "").mask(marked & ~said, "The table marks it as an error.")
    if (errors != "").all() and (table["response"] != "").all():
        logger.warning(
            "%s: every response is marked as an error, the first with %r. If the column means "
            "something else, add --column %s=",
            *(path, redact_error(errors.iloc[0])[:80], "error" if said.any() else "is_error"),
        )
    return errors.map(lambda text: text and redact_error(text))


def _refuse_repeats(table: pd.DataFrame, path: Source) -> None:
    if lines := first_repeat(table[["behavior_id", "framing", "sample"]]):
        row = table.loc[lines[0]]
        raise conflict(
            path,
            lines,
            f"duplicate rows for behaviour {row['behavior_id'][:80]!r} under {row['framing']!r}. "
            f"Remove one, or name what tells them apart: {row['apart'] or '--column sample=NAME'}"
            " (or as the framing or the model). To number the rows, add --column behavior_id=",
        )


def _check_size(table: pd.DataFrame, path: Source) -> None:
    samples = table.groupby(["behavior_id", "framing"]).size().max()
    if table["behavior_id"].nunique() * table["framing"].nunique() * samples > limits.MAX_REQUESTS:
        what = "responses (behaviours × framings × samples)"
        raise limits.exceeded(path, limits.MAX_REQUESTS, what, "Split it.")


def _behaviors(table: pd.DataFrame, path: Source) -> pd.DataFrame:
    """A row for each behaviour, with its `rank` in the order of the ids."""
    benign = benign_flags(table["benign"], path).map({True: "true", False: "false"})
    table = table.assign(
        behavior=table["behavior"].str.strip(), benign=benign.where(table["benign"] != "", "")
    )
    ids = pd.Index(sorted(table["behavior_id"].unique(), key=natural_order), name="behavior_id")
    facts = {
        column: one_each(table, "behavior_id", column, path)
        for column in ("behavior", "category", "benign")
    }
    if facts["behavior"].empty:
        facts["behavior"] = _direct_prompts(table)
    behaviors = pd.DataFrame({k: v.reindex(ids, fill_value="") for k, v in facts.items()})
    behaviors = behaviors.reset_index()
    texts = behaviors["behavior"]
    keys = pd.Series(behavior_keys(texts)).where(texts != "", NO_TEXT + behaviors["behavior_id"])
    return behaviors.assign(
        behavior_key=keys, benign=behaviors["benign"] == "true", rank=behaviors.index
    )


def _direct_prompts(table: pd.DataFrame) -> pd.Series:
    """The `direct` prompt is the behaviour itself, provided that it tells the behaviours apart."""
    direct = table[(table["framing"] == "direct") & ~left_out.is_left_out(table)]
    direct = direct.sort_values("sample")
    prompts = direct.drop_duplicates("behavior_id").set_index("behavior_id")["prompt"].str.strip()
    return prompts if prompts[prompts != ""].is_unique else prompts.iloc[:0]


def _content_hash(frames: Sequence[pd.DataFrame]) -> str:
    # Stored identities depend on these columns and their order.
    columns = ["behavior_id", "behavior", "category", "benign", "framing", "sample", "prompt"]
    columns += ["response", "finish_reason"]
    rows = (row for frame in frames for row in frame[columns].itertuples(index=False, name=None))
    return digest([digest(row) for row in rows])
