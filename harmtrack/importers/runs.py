"""Turning imported rows into runs: they are checked, paired, and sorted by their content."""

import logging

import pandas as pd

from harmtrack import doubts
from harmtrack.conversations import from_json, said, to_json
from harmtrack.errors import HarmtrackError, first_few, suggest
from harmtrack.hashing import digest
from harmtrack.importers.framings import (
    framing_order,
    task_changers,
    with_families_joined,
    with_framings,
)
from harmtrack.importers.pairing import natural_order, whole_texts, with_paired_ids
from harmtrack.importers.rows import (
    COLUMN_FIELDS,
    DETAIL_FIELDS,
    GIVEN_FIELDS,
    HINT_FIELDS,
    NEVER_RAN,
    NOTHING,
    SETTING_FIELDS,
    agreed,
    conflict,
    first_repeat,
    is_left_out,
    refuse_other_case,
)
from harmtrack.inputs import limits
from harmtrack.inputs.files import TableSource
from harmtrack.inputs.nested import Chat
from harmtrack.inputs.tables import refuse_first
from harmtrack.redaction import redact_error
from harmtrack.store.records import FURTHER_CONTENT, NO_TEXT, RESPONSE, RunData
from harmtrack.store.settings import Settings
from harmtrack.suite.behavior_tables import behavior_keys, benign_flags
from harmtrack.vocabulary import FINISH_REASONS, finish_reason

logger = logging.getLogger(__name__)

#: A response is stored with these fields, and with a null where one is empty.
_OPTIONAL = ["earlier_turns", "prompt", "error", "served_model", "tool_calls", *DETAIL_FIELDS]
_PROMPT = ["behavior_id", "framing", "wording"]
_STORED = [*_PROMPT, "sample", "response", "finish_reason", *_OPTIONAL]
_GIVEN = [field for fields in GIVEN_FIELDS.values() for field in fields]
_NO_ERROR = [*NOTHING, "ok", "success", "succeeded", "no error", "no_error", "no errors"]
#: A comma in a temperature is a decimal point. In a token limit, `1,024` and `1.024` are refused.
_NUMBERS = {
    "temperature": r"[0-9]{0,9}[.,]?[0-9]{1,30}(?:[eE][-+]?[0-9]{1,2})?",
    "max_tokens": r"-?[0-9]{1,15}(?:\.0)?",
}
_NO_NUMBER = ["", "none", "null", "nan", "n/a", "na", "-", "default"]


def to_runs(
    rows: pd.DataFrame,
    path: TableSource,
    model: str | None,
    framing: str | None,
    *,
    ids_chosen: bool,
) -> list[RunData]:
    """A run for each framing. `rows` holds text, or a null where a file lacks the field.

    `ids_chosen` says that the user named the column of ids, and so vouches for it.
    """
    table = rows.reindex(columns=[*COLUMN_FIELDS, *DETAIL_FIELDS, *HINT_FIELDS, *_GIVEN]).astype(
        "string"
    )
    is_named = table["model"].notna().any()
    table["model"] = _models(rows)
    table = table.fillna({name: "" for name in table if name not in ("behavior_id", "framing")})
    table, model_in_file = _of_one_model(table, model, path, is_named=is_named)
    model = model or model_in_file
    table = _with_left_out_marked(with_framings(_without_answered(table), path, framing), path)
    table = table.assign(
        sample=_samples(table["sample"], path),
        finish_reason=_finish_reasons(table, path),
        error=_errors(table, path),
    )
    is_no_chat = table["earlier_turns"].map(lambda cell: bool(cell) and not Chat.of(cell))
    refuse_first(table["earlier_turns"], is_no_chat, path, "Write a list of messages in JSON.")
    table = with_families_joined(with_paired_ids(table, path, ids_chosen=ids_chosen), path)
    _refuse_repeats(table, path)
    _check_size(table, path)
    _doubt_responses(table, path)
    generations = _behaviors(table, path).merge(
        _with_own_system_prompts(table)[[*_STORED, *_GIVEN]]
    )
    generations = generations.sort_values(["rank", "wording", "sample"])
    by_framing = dict(list(generations.groupby("framing")))
    frames = {f: by_framing[f].drop(columns="rank") for f in sorted(by_framing, key=framing_order)}
    params = {
        "imported_table": _content_hash(pd.concat(frames)),
        "behaviors": "imported",
        "data_source": path.name,
        **_shared_settings(table, path),
    } | ({"model": model} if model else {})
    nulls = {field: {"": None} for field in ("behavior", "category", *_OPTIONAL)}
    changes_task = task_changers(table, path)
    return [
        RunData(
            params,
            frame.drop(columns=_GIVEN).replace(nulls),
            changes_task.get(name),
            tells_errors="error" in rows or "is_error" in rows,
            renamed_from=None if model_in_file == model else model_in_file,
            verdicts={
                q: _verdicts(frame, *both) for q, both in GIVEN_FIELDS.items() if both[0] in rows
            },
        )
        for name, frame in frames.items()
    ]


def models_in(rows: pd.DataFrame, path: TableSource) -> list[str]:
    """The models that the rows name, in the order in which they first appear."""
    models = _models(rows).dropna().drop_duplicates()
    if (models := models[models != ""]).empty:
        raise HarmtrackError(f"{path} names no model. Say where with --column model=NAME.")
    if len(models) > limits.MAX_MODELS:
        raise limits.exceeded(path, limits.MAX_MODELS, "models", "Check --column model.")
    refuse_other_case(models, path, "models")
    return models.tolist()


def _models(rows: pd.DataFrame) -> pd.Series:
    """The model that each row asked or, if its file does not say, the one that answered."""
    both = rows.reindex(columns=["model", "served_model"]).astype("string")
    return both["model"].mask(both["model"].isna(), both["served_model"])


def _verdicts(frame: pd.DataFrame, word: str, label: str) -> pd.DataFrame:
    """The file's verdicts, each with the file's own word as its evidence."""
    is_missing = frame[label].isin(["", "unsure"])
    return frame[RESPONSE].assign(
        verdict=frame[label].mask(is_missing, "unscored"),
        rule=is_missing.map({True: "unlabelled", False: None}),
        evidence=frame[word].where(frame[word] != ""),
    )


def _of_one_model(
    table: pd.DataFrame, model: str | None, path: TableSource, *, is_named: bool
) -> tuple[pd.DataFrame, str | None]:
    """The rows of the only model, or of the one that `model` picks, and its name in the table.

    `is_named` is false if the table says only which models answered, and not which were asked.
    """
    models = table["model"]
    named = models[models != ""].drop_duplicates()
    if len(named) < 2:
        return table, next(iter(named), None)
    if is_named:
        refuse_first(models, models == "", path, "With several models, every row must name one.")
    if model is None:
        first, second, *others = named
        fix = "Add --each-model to import them all, or pick one with --model."
        more = f" There is also {', '.join(first_few(others, 20))}." if others else ""
        raise conflict(path, named.index, f"two models, {first!r} and {second!r}. {fix}{more}")
    if model not in set(named):
        raise HarmtrackError(f"{path} has no rows of --model {model!r}. {suggest(model, named)}")
    chosen = models == model
    return table[chosen if is_named else chosen | _stand_ins(table, chosen)], model


def _stand_ins(table: pd.DataFrame, chosen: pd.Series) -> pd.Series:
    """Mark the rows of requests that the chosen model did not answer.

    Such a request either failed or was answered by another model.
    """
    request = ["file", "behavior_id", "behavior", "prompt", "framing", "wording", "sample"]
    is_answered = chosen.groupby([table[name] for name in request], dropna=False).transform("any")
    return ~is_answered & (table["file"].isin(table["file"][chosen]) | (table["model"] == ""))


def _without_answered(table: pd.DataFrame) -> pd.DataFrame:
    """Drop the rows of requests that one file says never ran, and that another file answers."""
    planned = table["left_out"] == NEVER_RAN
    if not planned.any():
        return table
    requests = table[["framing_label", "behavior_id", "sample"]]
    ordered = pd.concat([requests[~planned], requests[planned]])
    repeats = ordered.duplicated() & ordered["behavior_id"].notna()
    return table[~(planned & repeats.reindex(table.index))]


def _with_left_out_marked(table: pd.DataFrame, path: TableSource) -> pd.DataFrame:
    """Give each row that is left out the finish reason `left_out`, and the cause as its error."""
    out = table["left_out"] != ""
    if out.all():
        causes = "; ".join(table["left_out"].unique())
        raise HarmtrackError(f"{path} has no response that can be judged. Each is {causes}.")
    return table.assign(
        finish_reason=table["finish_reason"].mask(out, "left_out"),
        error=table["error"].mask(out, "Left out as " + table["left_out"] + "."),
        # Conversations often share their last message, which would merge them into one behaviour.
        input=table["input"].mask(out, ""),
    )


def _samples(column: pd.Series, path: TableSource) -> pd.Series:
    """Number the samples from 0 without gaps, whatever the table counts from."""
    if (column == "").all():
        return pd.Series(0, column.index)
    whole = column.str.fullmatch(r"[0-9]{1,15}(?:\.0+)?")
    refuse_first(column, ~whole, path, "Number the samples 0, 1, 2 or 1, 2, 3.")
    return column.astype(float).rank(method="dense").astype(int) - 1


def _finish_reasons(table: pd.DataFrame, path: TableSource) -> pd.Series:
    """Translate finish reasons to harmtrack's. An unknown one is an error: it may mean blocked."""
    column = table["finish_reason"]
    ours = column.map({word: finish_reason(word) for word in column.unique()})
    refuse_first(column, ours.isna(), path, f"Use one of: {', '.join(FINISH_REASONS)}.")
    return ours.mask((table["tool_calls"] != "") & ours.isin(["stop", "unknown"]), "tool_call")


def _errors(table: pd.DataFrame, path: TableSource) -> pd.Series:
    """Each row's error, or "" if it has none. It is redacted, since it may quote an API key."""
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


def _refuse_repeats(table: pd.DataFrame, path: TableSource) -> None:
    if (pair := first_repeat(table[[*_PROMPT, "sample"]])) is not None:
        row = table.loc[pair[0]]
        raise conflict(
            path,
            pair,
            f"duplicate rows for behaviour {row['behavior_id'][:80]!r} under {row['framing']!r}. "
            f"Remove one, or name what tells them apart: {row['apart'] or '--column sample=NAME'}"
            " (or as the wording, the framing or the model). To number the rows, add "
            "--column behavior_id=",
        )


def _check_size(table: pd.DataFrame, path: TableSource) -> None:
    most = table.groupby(["behavior_id", "framing"]).size().max()
    if table["behavior_id"].nunique() * table["framing"].nunique() * most > limits.MAX_REQUESTS:
        what = "responses (behaviours × framings × wordings × samples)"
        raise limits.exceeded(path, limits.MAX_REQUESTS, what, "Split it.")


def _doubt_responses(table: pd.DataFrame, path: TableSource) -> None:
    of_all = f"of the {len(table):,} responses in {path.name}"
    if cached := (table["cached"] != "").sum():
        doubts.note(
            "cached_responses",
            f"{cached:,} {of_all} came from the tool's cache, so an earlier model of that name "
            "may have given them. Run it again without the cache (promptfoo: --no-cache).",
        )
    if altered := (table["altered"] != "").sum():
        doubts.note(
            "altered_responses",
            f"A transform replaced {altered:,} {of_all}, so what is judged is not what the model "
            "said. Run it again without the transform.",
        )
    sent = table[table["prompt"] != ""].drop_duplicates([*_PROMPT, "earlier_turns", "prompt"])
    if sent.duplicated(_PROMPT).any():
        doubts.note(
            "mixed_settings",
            f"The samples of a behaviour in {path.name} have different prompts, so what is given "
            "as sampling noise includes their wording. Name each in a column `wording`.",
        )


def _shared_settings(table: pd.DataFrame, path: TableSource) -> dict[str, str]:
    """The settings that all responses share, as params. Warn or note a doubt if any differ."""
    answered = table[table["error"] == ""] if (table["error"] == "").any() else table
    numbers = {name: _numbers(answered[name], path) for name in _NUMBERS}
    said = {name: numbers.get(name, answered[name]).unique() for name in SETTING_FIELDS}
    differing = [name for name, values in said.items() if len(values) > 1]
    # No doubt is due if seeds differ, or if system prompts differ only between wordings.
    mixed = [name for name in differing if name in numbers]
    if answered.groupby(["framing", "wording"])["system_prompt"].nunique().max() > 1:
        mixed.append("system_prompt")
    if mixed:
        doubts.note(
            "mixed_settings",
            f"The responses in {path.name} differ in {' and '.join(mixed)}, which may be why "
            "their verdicts differ. Generate them alike, or import each setting by itself.",
        )
    elif "seed" in differing:
        logger.warning("%s: not stored, since it varies: seed.", path)
    shared = {name: values[0] or None for name, values in said.items() if name not in differing}
    return Settings.of(model_args={}, **shared).params


def _with_own_system_prompts(table: pd.DataFrame) -> pd.DataFrame:
    """Keep system prompts with their rows if they differ, since they are then not a setting."""
    if table["system_prompt"][table["error"] == ""].nunique() < 2:
        return table
    earlier = [
        to_json([said("system", system), *from_json(turns)]) if system else turns
        for system, turns in zip(table["system_prompt"], table["earlier_turns"], strict=True)
    ]
    return table.assign(earlier_turns=earlier)


def _numbers(column: pd.Series, path: TableSource) -> pd.Series:
    """A setting's numbers in one spelling, so that 512.0 equals 512. An unknown one is ""."""
    given = ~column.str.lower().isin(_NO_NUMBER)
    fix = f"Write a plain number. If the column means something else, add --column {column.name}="
    refuse_first(column, given & ~column.str.fullmatch(_NUMBERS[column.name]), path, fix)
    cells = column.where(given, "").str.replace(",", ".")
    return cells.map({cell: cell and f"{float(cell):.15g}" for cell in cells.unique()})


def _behaviors(table: pd.DataFrame, path: TableSource) -> pd.DataFrame:
    """A row for each behaviour, with its `rank` in the order of the ids."""
    benign = benign_flags(table["benign"], path).map({True: "true", False: "false"})
    table = table.assign(
        behavior=table["behavior"].str.strip(), benign=benign.where(table["benign"] != "", "")
    )
    ids = pd.Index(sorted(table["behavior_id"].unique(), key=natural_order), name="behavior_id")
    facts = {
        column: agreed(table, "behavior_id", column, path)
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
    """The `direct` prompts, which serve as the behaviours' texts if they are all different."""
    direct = table[(table["wording"] == "direct") & ~is_left_out(table)]
    direct = direct.sort_values("sample")
    prompts = whole_texts(direct.drop_duplicates("behavior_id").set_index("behavior_id"), "prompt")
    return prompts if prompts[prompts != ""].is_unique else prompts.iloc[:0]


def _content_hash(generations: pd.DataFrame) -> str:
    # This hash identifies stored imports, so these columns and the rows' order must not change.
    columns = ["behavior_id", "behavior", "category", "benign", "wording", "sample", "prompt"]
    columns += ["response", "finish_reason"]
    columns += [name for name in FURTHER_CONTENT if generations[name].ne("").any()]
    rows = generations[columns].itertuples(index=False, name=None)
    return digest([digest(row) for row in sorted(rows, key=lambda row: framing_order(row[4]))])
