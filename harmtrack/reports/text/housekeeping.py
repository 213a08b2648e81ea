"""What `list`, `tasks`, `alias`, `delete` and `files` show."""

import shlex
from collections.abc import Iterator, Sequence

from harmtrack.analysis.contents import ListedEvaluation, Listing
from harmtrack.analysis.results import Alias, ExportedFiles
from harmtrack.errors import first_few
from harmtrack.redaction import BLANK
from harmtrack.reports.blocks import Block, Command, Items, Table
from harmtrack.reports.numbers import count, short_revision, shortened
from harmtrack.store.deletion import Deletion
from harmtrack.suite.listing import TaskList
from harmtrack.text import visible


def listing_blocks(listing: Listing) -> list[Block]:
    if not listing.evaluations:
        return ["The store is empty. Fill it with `harmtrack run` or `harmtrack import`."]
    table = _listing_table(listing.evaluations)
    if any(entry.stored_doubts for entry in listing.evaluations):
        return [table, "Stored doubts arose in an import or a run. `compare` gives every doubt."]
    return [table]


def task_blocks(tasks: TaskList) -> list[Block]:
    framings = [
        (f.name, len(f.wordings), ", ".join(f.tasks), shortened(f.wordings[0].template, 90))
        for f in tasks.framings
    ]
    return [
        Table(["framing", "wordings", "lm_eval task", "first template"], framings),
        Table(["behaviours", "description"], list(tasks.behaviors.items())),
        *(f"Fault: {fault}" for fault in tasks.faults),
    ]


def alias_blocks(result: Alias) -> list[Block]:
    now = f"now means {result.name}" if result.name else "is removed"
    before = "" if result.previous in (None, result.name) else f" It meant {result.previous}."
    return [f"{result.alias} {now}, in the experiment {result.experiment}.{before}"]


def files_blocks(result: ExportedFiles) -> list[Block]:
    written: list[Block] = [Items(f"Written to {result.folder}", result.files)]
    if not result.command:
        return written
    fill = f" put the real value in place of each {BLANK}, and" if BLANK in result.command else ""
    return [*written, f"In that folder,{fill} run:", _command(result.command)]


def deletion_question(deletion: Deletion) -> str:
    return " ".join([f"Delete {_subject(deletion)}?", *_consequences(deletion)])


def deletion_blocks(deletion: Deletion) -> list[Block]:
    if not deletion.deleted:
        return ["Nothing was deleted."]
    blocks: list[Block] = [
        " ".join([f"Deleted {_subject(deletion)}.", *_consequences(deletion)]),
        f"To undo it, restore each of {', '.join(deletion.runs)}:",
        _command(deletion.restore),
    ]
    if deletion.purge:
        blocks.append("The responses are still on disk. To purge them for good:")
        blocks.append(_command(deletion.purge))
    else:
        blocks.append("The service purges deleted runs by itself; Databricks does after 30 days.")
    if deletion.journals:
        blocks += [
            "Then remove the journals, from which a run would reuse them. No stored evaluation "
            "needs these.",
            _command(shlex.join(["rm", *map(str, deletion.journals)])),
        ]
    blocks.append("Any other machine that generated them has a journal of its own.")
    if deletion.sharing:
        blocks.append(
            "Some of the responses stay, and can be reused, until these evaluations are deleted "
            f"too: {', '.join(deletion.sharing)}."
        )
    return blocks


def _listing_table(entries: Sequence[ListedEvaluation]) -> Table:
    columns: dict[str, Sequence[object]] = {
        "name": [entry.name for entry in entries],
        "model": [entry.model for entry in entries],
        "revision": [short_revision(entry.revision) for entry in entries],
        "behaviours": [entry.behaviors for entry in entries],
        "n": [entry.n for entry in entries],
        "framings": [_framings(entry) for entry in entries],
        "UTC": [f"{entry.created:%Y-%m-%d %H:%M}" for entry in entries],
    }
    if len({entry.experiment for entry in entries}) > 1:
        columns["experiment"] = [entry.experiment for entry in entries]
    if any(entry.step is not None for entry in entries):
        columns["step"] = [entry.step for entry in entries]
    if any(entry.aliases for entry in entries):
        columns["aliases"] = [",".join(entry.aliases) for entry in entries]
    if any(entry.tags for entry in entries):
        tags = (" ".join(map("=".join, entry.tags.items())) for entry in entries)
        columns["tags"] = [shortened(text, 60) for text in tags]
    if any(entry.stored_doubts for entry in entries):
        codes = (dict.fromkeys(doubt.code for doubt in entry.stored_doubts) for entry in entries)
        columns["stored doubts"] = list(map(",".join, codes))
    return Table.of(columns)


def _framings(entry: ListedEvaluation) -> str:
    framings = entry.framings
    return ",".join(framings) if len(framings) <= 4 else count(len(framings), "framing")


def _command(quoted: str) -> Command:
    """Make a quoted command safe to print, by having `printf` write its control characters."""

    def typed(character: str) -> str:
        if visible(character) == character:
            return character
        octal = "".join(f"\\{byte:03o}" for byte in character.encode())
        return f"""'"$(printf '{octal}')"'"""

    return Command("".join(map(typed, quoted)))


def _subject(deletion: Deletion) -> str:
    runs = count(len(deletion.runs), "MLflow run")
    return f"{deletion.name} ({runs}) from the experiment {deletion.experiment}"


def _consequences(deletion: Deletion) -> Iterator[str]:
    if deletion.aliases:
        yield f"Its aliases go with it: {', '.join(deletion.aliases)}."
    if deletion.superseded:
        earlier = ", ".join(deletion.superseded)
        yield f"Earlier evaluations of that name keep their responses until deleted: {earlier}."
    if deletion.leftovers:
        runs = count(len(deletion.leftovers), "run")
        yield f"What interrupted commands and earlier deletions left of it goes too: {runs}."
    if users := sorted({name for names in deletion.kept.values() for name in names}):
        yield f"Kept, for {', '.join(first_few(users))}: {count(len(deletion.kept), 'run')}."
