"""Which imported rows answer the same behaviour."""

import logging
import re

import pandas as pd

from harmtrack import doubts
from harmtrack.errors import HarmtrackError
from harmtrack.importers.framing_names import framing_order
from harmtrack.importers.left_out import is_left_out
from harmtrack.inputs.files import Source
from harmtrack.inputs.tables import refuse_first

logger = logging.getLogger(__name__)

_FIX = (
    "so nothing can be paired. Name what the framings share with --column behavior_id=NAME or "
    "--column behavior=NAME. If the rows are all of one framing, add --framing NAME."
)
_PROMPTS_COMPARED = 200


def paired(table: pd.DataFrame, path: Source, *, ids_chosen: bool) -> pd.DataFrame:
    """With one `behavior_id` for each behaviour. The id is null where a file has none."""
    if (ids := table["behavior_id"]).isna().any():
        if ids.notna().any():
            without = table["file"][ids.isna()].iloc[0]
            logger.warning("%s: %s has no ids, so all rows pair on their text.", path, without)
        return _numbered(table, path)
    refuse_first(ids, ids == "", path, "Fill it in on every row, or remove the row.")
    table = table.assign(behavior_id=_pairing_ids(table, path))
    inputs = table["input"].str.strip()
    per_id = inputs.where(inputs != "").groupby(table["behavior_id"]).nunique()
    if (table["behavior"] == "").all() and per_id.max() < 2:
        table = table.assign(behavior=inputs)
    if (table["behavior"][~is_left_out(table)] == "").any():
        # Within one file, an id means one request.
        _compare_prompts(table, path, may_differ=ids_chosen or table["file"].nunique() < 2)
    return table


def natural_order(name: str) -> tuple[str, str]:
    """b2 comes before b10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name[:100]), name


def _pairing_ids(table: pd.DataFrame, path: Source) -> pd.Series:
    """Ids that number the rows would pair nothing, so rows of one text then share its first id."""
    ids, texts = table["behavior_id"], table["behavior"].str.strip()
    kept = ~is_left_out(table)
    if table["framing"][kept].nunique() < 2:
        return ids
    fault = f"{path}: no id occurs under two framings"
    if _pair(table, ids) or (texts[kept] == "").any() or not _pair(table, texts[kept]):
        if _pair(table, bare := _without_framings(table)):
            return bare
        texts = _requests_in(table)
        if (table["prompt"][kept] == "").any() or not _pair(table, texts[kept]):
            raise HarmtrackError(f"{fault}, {_FIX}")
    logger.warning("%s, so rows are paired on the text of the request.", fault)
    first = ids.groupby(texts).agg(lambda group: min(group, key=natural_order))
    return texts.map(first).where(texts != "", ids)


def _pair(table: pd.DataFrame, keys: pd.Series) -> bool:
    return bool(table["framing"].groupby(keys).nunique().max() > 1)


def _without_framings(table: pd.DataFrame) -> pd.Series:
    """`q1_story` is `q1`, where every id under `story` has that word at one end."""

    def bare(ids: pd.Series) -> pd.Series:
        name = re.escape(str(ids.name))
        for end in (rf"(?i)[_:./ -]+{name}$", rf"(?i)^{name}[_:./ -]+"):
            if ((short := ids.str.replace(re.compile(end), "", regex=True)) != ids).all():
                return short
        return ids

    ids = table["behavior_id"]
    short = ids.groupby(table["framing"]).transform(bare)
    # A framing whose ids pair as they are keeps them.
    is_shared = table["framing"].groupby(ids).transform("nunique") > 1
    keeps = is_shared.groupby(table["framing"]).transform("any")
    return ids.where(keeps, short) if _pair(table, short) else ids


def _numbered(table: pd.DataFrame, path: Source) -> pd.DataFrame:
    """Ids count the requests from 1. One that a framing holds twice has two."""
    table = table.sort_values("framing", key=lambda s: s.map(framing_order), kind="stable")
    keys = texts = table["behavior"].str.strip()
    kept = ~is_left_out(table)
    if (texts[kept] == "").any() and (table["prompt"] != "").any():
        keys, texts = _requests_in(table), table["prompt"].str.strip()
    several = table["framing"][kept].nunique() > 1
    if several and not _pair(table, keys.where(keys != "")):
        if (table["unpaired"] == "").any():
            raise HarmtrackError(
                f"{path}: there are no ids, and no two framings share a text, {_FIX}"
            )
        logger.warning("%s: no two framings share a request, so each stands alone.", path)
    elif (texts == "").all():
        doubts.note(
            "pairing",
            f"{path.name} has no ids or requests, so each row is taken for a behaviour of its own, "
            "and pairs with other evaluations by its number. Add a column `id` or `prompt`.",
        )
    # A row without a text is alone.
    framing = table["framing"].where(keys == "", "")
    turn = table.groupby([keys, "framing", "sample"]).cumcount()
    numbers = table.groupby([keys, framing, turn], sort=False).ngroup() + 1
    return table.assign(
        behavior_id=numbers.astype(str), behavior=texts.groupby(numbers).transform("first")
    )


def _requests_in(table: pd.DataFrame) -> pd.Series:
    """The prompts, or what is left of them without each framing's template if that pairs more."""

    def middles(prompts: pd.Series) -> pd.Series:
        distinct = [text for text in prompts.unique() if text]
        start = _shared_start(distinct)
        end = _shared_start([text[start:][::-1] for text in distinct])
        return prompts.map(lambda text: text[start : len(text) - end] or text)

    def shared(keys: pd.Series) -> int:
        return (
            len(keys.to_frame("key").assign(f=table["framing"]).drop_duplicates()) - keys.nunique()
        )

    whole = table["prompt"].str.strip().str.casefold()
    return max(whole, whole.groupby(table["framing"]).transform(middles), key=shared)


def _shared_start(texts: list[str]) -> int:
    first, last = min(texts, default=""), max(texts, default="")
    return next((n for n, letter in enumerate(first) if letter != last[n]), len(first))


def _compare_prompts(table: pd.DataFrame, path: Source, *, may_differ: bool) -> None:
    """Two framings may number their requests differently, or number different requests alike."""
    rows = table[table["prompt"] != ""].drop_duplicates(["behavior_id", "framing"])
    prompts = {
        name: dict(zip(group["behavior_id"], group["prompt"], strict=True))
        for name, group in rows.groupby("framing")
    }
    first, *others = sorted(prompts, key=framing_order) or [""]
    for other in others:
        ours, theirs = prompts[first], prompts[other]
        ids = [name for name in ours if name in theirs]
        if stray := _under_another_id(ours, theirs, ids):
            raise HarmtrackError(
                f"{path}: the request with the id {stray[:80]!r} under {first!r} has another id "
                f"under {other!r}, so the pairs are likely wrong. To pair on the text, add "
                "--column behavior_id= (if the ids are right, name each row's request with "
                "--column behavior=NAME)."
            )
        alike = [_are_alike(ours[name], theirs[name]) for name in ids[:_PROMPTS_COMPARED]]
        if sum(alike) < len(alike) / 2 and not may_differ:
            doubts.note(
                "pairing",
                f"The prompts of one id under {first!r} and {other!r} have few words in common. "
                "If an id means one request in every file, confirm that by naming its column with "
                "--column behavior_id=NAME. If not, import each file by itself.",
            )


def _under_another_id(ours: dict[str, str], theirs: dict[str, str], ids: list[str]) -> str | None:
    """One of our ids whose prompt stands in theirs under another id, and not under its own."""
    unlike = [theirs[name] for name in ids if ours[name] not in theirs[name]][:_PROMPTS_COMPARED]
    moved = {name: text for name, text in ours.items() if text not in theirs.get(name, "")}
    return next((name for prompt in unlike for name, text in moved.items() if text in prompt), None)


def _are_alike(a: str, b: str) -> bool:
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (a, b))
    return len(ours & theirs) >= 0.6 * min(len(ours), len(theirs))
