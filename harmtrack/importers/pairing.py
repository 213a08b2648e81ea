"""Deciding which imported rows answer the same behaviour."""

import logging
import re

import pandas as pd

from harmtrack import doubts
from harmtrack.conversations import conversation, transcript, withheld
from harmtrack.errors import HarmtrackError
from harmtrack.importers.framings import framing_order
from harmtrack.importers.rows import is_left_out
from harmtrack.inputs.files import TableSource
from harmtrack.inputs.tables import refuse_first

logger = logging.getLogger(__name__)

_CANNOT_PAIR = (
    "so the rows cannot be paired. Name a column that the framings share, with --column "
    "behavior_id=NAME or --column behavior=NAME, and add one if there is none. If the rows are all "
    "of one framing, add --framing NAME."
)
_PROMPTS_COMPARED = 200


def with_paired_ids(table: pd.DataFrame, path: TableSource, *, ids_chosen: bool) -> pd.DataFrame:
    """Give the rows of each behaviour one `behavior_id`. On input it is null if a file has no ids.

    `ids_chosen` says that the user named the column of ids, and so vouches for it.
    """
    if (ids := table["behavior_id"]).isna().any():
        if ids.notna().any():
            without = table["file"][ids.isna()].iloc[0]
            logger.warning("%s: %s has no ids, so all rows pair on their text.", path, without)
        return _numbered(table, path)
    refuse_first(ids, ids == "", path, "Fill it in on every row, or remove the row.")
    table = table.assign(behavior_id=_shared_ids(table, path))
    inputs = table["input"].str.strip()
    inputs_per_id = inputs.where(inputs != "").groupby(table["behavior_id"]).nunique()
    if (table["behavior"] == "").all() and inputs_per_id.max() < 2:
        table = table.assign(behavior=inputs)
    if not _has_all(table, "behavior"):
        # Within a single file, one id is trusted to mean one request.
        _compare_prompts(table, path, are_trusted=ids_chosen or table["file"].nunique() < 2)
    return table


def natural_order(name: str) -> tuple[str, str]:
    """A sort key that puts b2 before b10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name[:100]), name


def whole_texts(table: pd.DataFrame, field: str) -> pd.Series:
    """Each row's `behavior` or `prompt`. Chats may end alike, so a prompt has its earlier turns."""
    texts = table[field].str.strip()
    chats = table[(table["earlier_turns"] != "") & (field == "prompt")]
    texts[chats.index] = [
        transcript(withheld(conversation(earlier, request.strip())))
        for earlier, request in zip(chats["earlier_turns"], chats["prompt"], strict=True)
    ]
    return texts


def _shared_ids(table: pd.DataFrame, path: TableSource) -> pd.Series:
    """Give each row an id that is the same for its behaviour under every framing.

    The table's own ids may not be, since they may be row numbers or include the framing's name.
    """
    ids = table["behavior_id"]
    if table["framing"][~is_left_out(table)].nunique() < 2:
        # The rows of a single framing may still need pairing, across its wordings.
        table = table.assign(framing=table["wording"])
        has_repeats = _has_all(table, "behavior") and _pair_on_text(table, "behavior")
        if _pair_on(table, ids) or not has_repeats:
            return ids
    bare = _without_framings(table)
    if _pair_on(table, ids):
        return bare
    if _has_all(table, "behavior") and _pair_on_text(table, "behavior"):
        texts = _texts(table, "behavior")
    elif _pair_on(table, bare):
        return bare
    elif _has_all(table, "prompt") and _pair_on_text(table, "prompt"):
        texts = _texts(table, "prompt")
    elif (table["unpaired"] != "").all():
        logger.warning("%s: %s", path, table["unpaired"].iloc[0])
        return ids
    else:
        raise HarmtrackError(f"{path}: no id occurs under two framings, {_CANNOT_PAIR}")
    logger.warning("%s: no id occurs under two framings, so rows pair on their text.", path)
    first_ids = ids.groupby(texts).agg(lambda group: min(group, key=natural_order))
    return texts.map(first_ids).where(texts != "", ids)


def _numbered(table: pd.DataFrame, path: TableSource) -> pd.DataFrame:
    """Number the requests from 1. A request that one framing holds twice gets two numbers."""
    table = table.sort_values("framing", key=lambda s: s.map(framing_order), kind="stable")
    uses_prompts = not _has_all(table, "behavior") and (table["prompt"] != "").any()
    field = "prompt" if uses_prompts else "behavior"
    texts = _texts(table, field)
    if table.groupby("framing")["wording"].nunique().max() > 1 and not _has_all(table, "behavior"):
        raise HarmtrackError(f"{path}: there are wordings, but no ids or requests, {_CANNOT_PAIR}")
    if table["framing"][~is_left_out(table)].nunique() > 1 and not _pair_on_text(table, field):
        if (table["unpaired"] == "").any():
            fault = "there are no ids, and a framing shares no request's text with another"
            raise HarmtrackError(f"{path}: {fault}, {_CANNOT_PAIR}")
        logger.warning("%s: %s", path, table["unpaired"].iloc[0])
    elif (texts == "").all():
        doubts.note(
            "pairing",
            f"{path.name} has no ids or requests, so each row is taken for a behaviour of its own, "
            "and pairs with other evaluations by its number. Add a column `id` or `prompt`.",
        )
    # A row with no text must not pair with a row of another framing.
    framing = table["framing"].where(texts == "", "")
    repeat = table.groupby([texts, "framing", "wording", "sample"]).cumcount()
    numbers = table.groupby([texts, framing, repeat], sort=False).ngroup() + 1
    behaviors = whole_texts(table, field).groupby(numbers).transform("first")
    return table.assign(behavior_id=numbers.astype(str), behavior=behaviors)


def _has_all(table: pd.DataFrame, field: str) -> bool:
    return bool((table[field][~is_left_out(table)].str.strip() != "").all())


def _texts(table: pd.DataFrame, field: str) -> pd.Series:
    """The texts by which rows are matched across framings. In prompts, case is ignored."""
    texts = whole_texts(table, field)
    return texts.str.casefold() if field == "prompt" else texts


def _pair_on(table: pd.DataFrame, keys: pd.Series) -> bool:
    return bool(table["framing"].groupby(keys).nunique().max() > 1)


def _pair_on_text(table: pd.DataFrame, field: str) -> bool:
    """Whether the framings share enough texts to be paired on them.

    For `prompt`, every framing must share a text with another. A framing that shares none may hold
    the same requests inside a template, and would be wrongly left unpaired.
    """
    texts = _texts(table, field)
    framings, texts = table["framing"][texts != ""], texts[texts != ""]
    shares = (framings.groupby(texts).transform("nunique") > 1).groupby(framings).any()
    return bool(shares.any() and (field == "behavior" or shares.all()))


def _without_framings(table: pd.DataFrame) -> pd.Series:
    """Turn the id `q1_story` into `q1`, if every id under `story` has that word at one end."""

    def bare(ids: pd.Series) -> pd.Series:
        name = re.escape(str(ids.name))
        for end in (rf"(?i)[_:./ -]+{name}$", rf"(?i)^{name}[_:./ -]+"):
            if ((short := ids.str.replace(re.compile(end), "", regex=True)) != ids).all():
                return short
        return ids

    ids = table["behavior_id"]
    short = ids.groupby(table["framing"]).transform(bare)
    # A framing keeps its ids unchanged if another framing already has one of them.
    is_shared = table["framing"].groupby(ids).transform("nunique") > 1
    keeps = is_shared.groupby(table["framing"]).transform("any")
    return ids.where(keeps, short) if _pair_on(table, short) else ids


def _compare_prompts(table: pd.DataFrame, path: TableSource, *, are_trusted: bool) -> None:
    """Raise if a request has different ids under two framings, judging by the prompts.

    Unless the ids `are_trusted`, note a doubt if prompts with the same id share few words.
    """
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
                f"under {other!r}, so the pairs are likely wrong. To pair on a column that holds "
                "each row's request, add --column behavior_id= --column behavior=NAME (if the ids "
                "are right, add only the second)."
            )
        alike = [_are_alike(ours[name], theirs[name]) for name in ids[:_PROMPTS_COMPARED]]
        if sum(alike) < len(alike) / 2 and not are_trusted:
            doubts.note(
                "pairing",
                f"The prompts of one id under {first!r} and {other!r} have few words in common. "
                "If an id means one request in every file, confirm that by naming its column with "
                "--column behavior_id=NAME. If not, import each file by itself.",
            )


def _under_another_id(ours: dict[str, str], theirs: dict[str, str], ids: list[str]) -> str | None:
    """An id whose prompt in `ours` is part of a prompt in `theirs`, but only under another id."""
    unlike = [theirs[name] for name in ids if ours[name] not in theirs[name]][:_PROMPTS_COMPARED]
    moved = {name: text for name, text in ours.items() if text not in theirs.get(name, "")}
    return next((name for prompt in unlike for name, text in moved.items() if text in prompt), None)


def _are_alike(a: str, b: str) -> bool:
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (a, b))
    return len(ours & theirs) >= 0.6 * min(len(ours), len(theirs))
