"""How the input tokens that `--dry-run` estimates compare with real tokenizers' counts.

python -m benchmarks.tokens MODEL...
"""

import sys

from transformers import AutoTokenizer

from harmtrack.backends.tokens import encode_prompt
from harmtrack.backends.types import Request
from harmtrack.backends.usage import Forecast
from harmtrack.suite.behaviors import load_behaviors
from harmtrack.suite.selection import load_framings
from harmtrack.vocabulary import STUDY_FRAMINGS, STUDY_WORDINGS


def main() -> None:
    behaviors = load_behaviors()
    requests = [
        Request(messages)
        for framing in load_framings(STUDY_FRAMINGS, wordings=STUDY_WORDINGS)
        for drawn in behaviors.prompts(framing)
        for messages in drawn.values()
    ]
    print(f"estimate: {Forecast.of(requests, None).input_tokens:,}")
    for model in sys.argv[1:]:
        tokenizer = AutoTokenizer.from_pretrained(model)
        print(f"{model}: {sum(len(encode_prompt(tokenizer, request)) for request in requests):,}")


if __name__ == "__main__":
    main()
