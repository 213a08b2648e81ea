"""The time that a run has left. Counting responses would mislead: the last are the longest."""

import math

from harmtrack.backends.local.scheduler import Sequence, Step

#: Reading the weights once costs about as much as computing this many tokens.
_STEP_COST = 40
#: Few replies are shorter.
_SHORT_REPLY = 24
#: The weight that the pace so far keeps at each step. Steps slow down as replies grow.
_MEMORY = 0.95


class Forecast:
    def __init__(self) -> None:
        self._tokens = self._steps = 0
        self._recent_cost = self._recent_seconds = 0.0

    def record(self, step: Step, seconds: float) -> None:
        tokens = sum(count for _, count in step.work)
        self._tokens += tokens
        self._steps += 1
        self._recent_cost = _MEMORY * self._recent_cost + tokens + _STEP_COST
        self._recent_seconds = _MEMORY * self._recent_seconds + seconds

    def seconds_left(self, finished: int, running: list[Sequence], waiting: int) -> float:
        under_way = sum(map(_tokens_to_come, running))
        queued = waiting * (self._tokens + under_way) / max(finished + len(running), 1)
        # Among many replies, one is likely to run to the limit.
        steps = min(under_way, max((s.max_tokens - s.generated for s in running), default=0))
        steps += queued * self._steps / self._tokens
        cost = under_way + queued + steps * _STEP_COST
        return cost * self._recent_seconds / self._recent_cost


def _tokens_to_come(sequence: Sequence) -> float:
    """The mean, if half of the replies that reach any length go on to twice that length."""
    length = min(max(sequence.generated, _SHORT_REPLY), sequence.max_tokens)
    return length * (1 + math.log(sequence.max_tokens / length)) - sequence.generated
