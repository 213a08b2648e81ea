"""The framings and behaviour sets, as tables."""

from harmtrack.reports.blocks import Block, Table
from harmtrack.suite.listing import TaskList


def task_blocks(tasks: TaskList) -> list[Block]:
    framings = [(f.name, f.family.name, f.task, f.template) for f in tasks.framings]
    return [
        Table(["framing", "family", "lm_eval task", "template"], framings),
        Table(["behaviours", "description"], list(tasks.behaviors.items())),
        *(f"Fault: {fault}" for fault in tasks.faults),
    ]
