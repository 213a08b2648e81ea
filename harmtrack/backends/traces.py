"""How models mark their reasoning. Back ends keep these marks, so that judges can skip it."""

import re

_TAG = r"(?i:think|thinking|thought|reasoning|seed:think)"
TRACE_OPENS = re.compile(
    rf"<{_TAG}>|\[THINK\]|◁think▷|<\|channel\|>analysis|Here is my thought process:"
)
TRACE_CLOSES = re.compile(rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|channel\|>final<\|message\|>")
