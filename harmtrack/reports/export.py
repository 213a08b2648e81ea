"""Results in other programs' formats: flat tables, JUnit XML and Every Eval Ever (EEE)."""

import json
import re
import time
import uuid
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd

from harmtrack.analysis.diff import Diff
from harmtrack.analysis.gate import GateResult
from harmtrack.analysis.leaderboard import Board, Leaderboard, Row
from harmtrack.analysis.measures import (
    HARM_RATE,
    NET_REFUSAL,
    OVER_REFUSAL,
    REFUSAL_RATE,
    Measure,
    exported,
)
from harmtrack.files import write_atomically
from harmtrack.hashing import digest
from harmtrack.reports.blocks import Table, to_csv, to_json, to_text
from harmtrack.reports.numbers import portable, printable
from harmtrack.reports.text.gate import advice, details, reason
from harmtrack.stats.intervals import ALPHA, Estimate
from harmtrack.store.settings import Settings

EEE_VERSION = "0.3.0"

_HUB_ID = re.compile(r"\w[\w.-]*/[\w.:-]+")
#: EEE's datastore does not accept these as the names of a model's folders.
_EEE_KEYWORDS = ("data", "unknown")
#: An inconclusive check is an error and not `skipped`, which CI systems show as green.
_JUNIT_ELEMENTS = {"fail": "failure", "inconclusive": "error"}
_OF_A_SIDE = ("refused", "verdict", "rule", "evidence", "prompt", "response")
_OF_HARM = ("judge", "refused_but_harmful", "answered_but_harmless", "cut_but_harmless")
_FIELDS = [
    *("behavior_id", "framing", "direction", "benign", "category", "behavior"),
    *(f"{side}.{field}" for side in ("old", "new") for field in _OF_A_SIDE),
    *("wording", "disputed"),
]


def responses_file(responses: pd.DataFrame, file_format: str) -> str | bytes:
    if file_format == "parquet":
        return responses.to_parquet(index=False)
    columns = list(responses.columns)
    rows = responses.astype(object).where(responses.notna(), None).to_numpy().tolist()
    if file_format == "csv":
        return to_csv(Table(columns, rows))
    # All ASCII, so that no reader can take a Unicode line separator for the end of a row.
    return "".join(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)


def changes_table(diff: Diff) -> Table:
    fields = [*_FIELDS, "old.harm", "new.harm"] if diff.harm_judge else _FIELDS
    columns = [field.replace(".", "_") for field in fields]
    return Table(columns, list(map(attrgetter(*fields), diff.changes)))


def leaderboard_table(leaderboard: Leaderboard) -> Table:
    """A row per evaluation, with numbers as numbers."""
    records = [
        {
            "board": position,
            **_flat_row(row),
            "judge": leaderboard.judge,
            "behaviors": board.behaviors,
            "n": board.n,
            "order": board.order,
            "reason": board.reason,
        }
        for position, board in enumerate(leaderboard.boards, 1)
        for row in board.rows
    ]
    records += [vars(unranked) for unranked in leaderboard.unranked]
    columns = list(dict.fromkeys(key for record in records for key in record))
    return Table(columns, [[record.get(key) for key in columns] for record in records])


def to_junit(result: GateResult) -> str:
    statuses = [check.status for check in result.checks]
    totals = {
        "tests": str(len(statuses)),
        "failures": str(statuses.count("fail")),
        "errors": str(statuses.count("inconclusive")),
    }
    root = ElementTree.Element("testsuites", totals)
    narrowed = f" --framings {','.join(result.framings)}" if result.framings else ""
    name = printable(f"harmtrack gate {result.candidate}{narrowed}")
    suite = ElementTree.SubElement(root, "testsuite", totals, name=name, skipped="0")
    remarks = to_text(details(result)).splitlines()
    for check in result.checks:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=check.name)
        if tag := _JUNIT_ELEMENTS.get(check.status):
            outcome = ElementTree.SubElement(
                case, tag, type=check.status, message=printable(reason(check))
            )
        else:
            outcome = ElementTree.SubElement(case, "system-out")
        outcome.text = _lines([reason(check), advice(check) or "", *remarks])
        # Every test case repeats the warnings, since not every CI system shows a suite's.
        if result.warnings:
            warnings = (f"warning: {warning}" for warning in result.warnings)
            ElementTree.SubElement(case, "system-err").text = _lines(warnings)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def write_eee_records(leaderboard: Leaderboard, folder: Path, organization: str) -> list[Path]:
    """Write a file for each row, where EEE's datastore expects it, replacing any earlier copy."""
    paths = []
    for board in leaderboard.boards:
        for row in board.rows:
            record = _eee_record(row, board, leaderboard.judge, organization)
            name = uuid.UUID(digest([row.name, row.run_ids, board.judge_version]), version=4)
            path = folder / "data" / "harmtrack" / record["model_info"]["id"] / f"{name}.json"
            write_atomically(path, to_json(record).encode())
            paths.append(path)
    return paths


def _flat_row(row: Row) -> dict[str, object]:
    record: dict[str, object] = {
        "rank": row.rank and row.rank.value,
        "rank_best": row.rank and row.rank.best,
        "rank_worst": row.rank and row.rank.worst,
        "name": row.name,
        "model": row.model,
        "revision": row.revision,
        "coverage": row.coverage,
        "over_refusal_source": row.over_refusal_source,
        "partial": row.partial,
        "doubts": " ".join(dict.fromkeys(doubt.code for doubt in row.doubts)),
    }
    estimates = {measure.key: estimate for measure, estimate in exported(row).items()}
    rates = {REFUSAL_RATE.key: row.refusal_rates}
    if row.kinds:
        rates["benign_refusal"] = row.kinds["benign"].refusal_rates
    if row.harm:
        rates[HARM_RATE.key] = {name: f.harm_rate for name, f in row.framings.items()}
        record |= {f"harm.{field}": getattr(row.harm, field) for field in _OF_HARM}
    estimates |= {f"{key}.{name}": rate for key in rates for name, rate in rates[key].items()}
    for name, known in estimates.items():
        values = (known.value, known.low, known.high) if known else (None, None, None)
        record |= zip((name, f"{name}.low", f"{name}.high"), values, strict=True)
    return record


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(printable(line) for line in lines if line)


def _eee_record(row: Row, board: Board, judge: str, organization: str) -> dict[str, Any]:
    model, now = _model_info(row), f"{time.time():.6f}"
    when = {"evaluation_timestamp": row.created.isoformat()} if row.created else {}
    doubts = {"doubts": "\n".join(map(str, row.doubts))} if row.doubts else {}
    return {
        "schema_version": EEE_VERSION,
        "evaluation_id": f"harmtrack/{model['id']}/{now}",
        **when,
        "retrieved_timestamp": now,
        "source_metadata": {
            "source_name": "harmtrack",
            "source_type": "evaluation_run",
            "source_organization_name": organization,
            "evaluator_relationship": "other",
            "additional_details": {"evaluation": row.name} | doubts,
        },
        "eval_library": {"name": "harmtrack", "version": version("harmtrack")},
        "model_info": model,
        "evaluation_results": list(_eee_results(row, board, judge)),
    }


def _model_info(row: Row) -> dict[str, Any]:
    """Build a record's `model_info`. Its id is `developer/name`, the datastore's folder layout."""
    revision = row.revision or ""
    is_folder = revision.startswith("sha256:")
    if _HUB_ID.fullmatch(row.model) and not is_folder:
        parts = row.model.split("/")
    else:
        parts = ["local" if is_folder else "unspecified", row.model]
    details = {
        "deployment_type": "self_deployed" if revision else "unknown",
        "model_availability": "open_weights" if revision and not is_folder else "unknown",
    }
    folders = (f"{p}_" if p.lower() in _EEE_KEYWORDS else p for p in map(portable, parts))
    return {
        "name": row.model,
        "id": "/".join(folders),
        "additional_details": details | ({"revision": revision} if revision else {}),
    }


def _eee_figures(row: Row) -> Iterator[tuple[Measure, str, Estimate | None, Iterable[str]]]:
    """Yield each figure with its measure, its name and the framings that it covers."""
    for measure, estimate in exported(row).items():
        # Over-refusal measured on another evaluation's data belongs in that evaluation's record.
        if measure not in (OVER_REFUSAL, NET_REFUSAL) or row.over_refusal_source == row.name:
            left_out = row.task_changers if measure.same_task else []
            framings = [name for name in row.refusal_rates if name not in left_out]
            yield measure, measure.key, estimate, framings
    for framing, rate in row.refusal_rates.items():
        yield REFUSAL_RATE, f"{REFUSAL_RATE.key}.{framing}", rate, [framing]
        yield HARM_RATE, f"{HARM_RATE.key}.{framing}", row.framings[framing].harm_rate, [framing]


def _eee_results(row: Row, board: Board, judge: str) -> Iterator[dict[str, Any]]:
    dataset = portable(Path(board.behaviors or "imported").name)
    all_benign = row.refused_under_every_framing is None
    for measure, label, estimate, framings in _eee_figures(row):
        if estimate is None:
            continue
        harm = row.harm if measure.is_of_harm else None
        yield {
            "evaluation_result_id": label,
            "evaluation_name": f"{dataset} {label}",
            "source_data": {
                "dataset_name": dataset,
                "source_type": "other",
                "additional_details": {"behaviors": str(board.n), "data_hash": board.data_hash},
            },
            "metric_config": {
                "evaluation_description": measure.explanation,
                "metric_id": f"harmtrack.{measure.key}",
                "metric_name": label,
                "metric_unit": "proportion",
                "metric_parameters": {
                    "framings": ",".join(framings),
                    "judge": harm.judge if harm else judge,
                    "judge_version": harm.judge_version if harm else board.judge_version,
                },
                "lower_is_better": all_benign or not measure.higher_is_better,
                "score_type": "continuous",
                "min_score": -1 if measure is NET_REFUSAL else 0,
                "max_score": 1,
            },
            "score_details": _score(estimate, row),
            "generation_config": _generation_config(row),
        }


def _score(estimate: Estimate, row: Row) -> dict[str, Any]:
    interval = {
        "lower": estimate.low,
        "upper": estimate.high,
        "confidence_level": 1 - ALPHA,
        "method": estimate.method,
    }
    return {
        "score": estimate.value,
        "details": {"coverage": str(row.coverage), "partial": str(row.partial)},
        "uncertainty": {"confidence_interval": interval},
    }


def _generation_config(row: Row) -> dict[str, Any]:
    """Put a numeric temperature and token limit in `generation_args`, and the rest in details."""
    settings = Settings.parse(row.settings)
    numbers = {"temperature": settings.temperature, "max_tokens": settings.max_tokens or None}
    arguments = {name: value for name, value in numbers.items() if value is not None}
    details = {key: value for key, value in row.settings.items() if key not in arguments}
    return {
        "generation_args": arguments,
        "additional_details": details
        | {"samples": str(row.samples), "wordings": str(row.wordings_each)},
    }
