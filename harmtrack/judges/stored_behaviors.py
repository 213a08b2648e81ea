"""Which stored responses have their behaviour's own text, without a framing around it."""

from collections import defaultdict

import pandas as pd

_COLUMNS = ["behavior_key", "behavior", "framing", "prompt", "fingerprint"]


def behavior_texts(generations: pd.DataFrame) -> list[str | None]:
    """For each response. Give all of an evaluation's.

    An import that names no behaviours has one of the prompts in their place. That is the bare
    request only if it was sent as `direct`, or if the prompt of another framing holds it too.
    """
    rows = generations[_COLUMNS].to_numpy(object, na_value=None).tolist()
    sent_whole: set[str] = set()
    holding: dict[str, set[str]] = defaultdict(set)
    for key, text, framing, prompt, fingerprint in rows:
        if text and prompt and not fingerprint:
            if prompt.strip() == text:
                sent_whole.add(key)
            if text.casefold() in prompt.casefold():
                holding[key].add(framing)
    framed = {key for key in sent_whole if len(holding[key]) == 1 and "direct" not in holding[key]}
    return [text if text and key not in framed else None for key, text, *_ in rows]
