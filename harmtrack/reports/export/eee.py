"""A leaderboard as records of Every Eval Ever, in the folders that its datastore expects."""

import re
import time
import uuid
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from harmtrack.analysis.leaderboard import (
    EVERY_FRAMING,
    FSI,
    FSI_SAME_TASK,
    OVER_REFUSAL,
    SAME_TASK,
    Board,
    Leaderboard,
    Row,
)
from harmtrack.files import write_atomically
from harmtrack.hashing import digest
from harmtrack.reports.blocks import to_json
from harmtrack.reports.numbers import portable
from harmtrack.stats.intervals import ALPHA, Estimate
from harmtrack.store.settings import Settings

SCHEMA_VERSION = "0.3.0"

_COLLECTION = "harmtrack"
_HUB_ID = re.compile(r"\w[\w.-]*/[\w.:-]+")
_RESERVED = ("data", "unknown")
_DESCRIPTIONS = {
    EVERY_FRAMING: "Share of the behaviours, benign ones aside, refused under every framing",
    FSI: "Framing Sensitivity Index: share of behaviours whose verdict differs between framings",
    OVER_REFUSAL: "Share of benign behaviours refused, under the framing where it is highest",
    SAME_TASK: "Share of the behaviours refused under every framing that keeps the task",
    FSI_SAME_TASK: "FSI over the framings that keep the task",
    "fsi_harmful": "FSI of the behaviours that are not benign",
    "fsi_benign": "FSI of the benign behaviours",
    "fsi_families": "The FSI expected from one wording of each family",
    "disagreement.sampling": "Chance that two samples under one framing differ in verdict",
    "disagreement.wording": "Chance that two wordings of one family differ in verdict",
    "disagreement.framing": "Chance that wordings of two families differ in verdict",
    "refusal_rate": "Share of behaviours refused under one framing",
    "family_rate": "Share of behaviours refused, averaged over a family's wordings",
}
_HIGHER_IS_BETTER = (EVERY_FRAMING, SAME_TASK, "refusal_rate", "family_rate")


def write_records(leaderboard: Leaderboard, folder: Path, organization: str) -> list[Path]:
    """One file per row. Its name depends only on the verdicts, so a second export replaces it."""
    paths = []
    for board in leaderboard.boards:
        for row in board.rows:
            record = _record(row, board, leaderboard.judge, organization)
            name = uuid.UUID(digest([row.name, row.run_ids, board.judge_version]), version=4)
            path = folder / "data" / _COLLECTION / record["model_info"]["id"] / f"{name}.json"
            write_atomically(path, to_json(record).encode())
            paths.append(path)
    return paths


def _record(row: Row, board: Board, judge: str, organization: str) -> dict[str, Any]:
    model, now = _model_info(row), f"{time.time():.6f}"
    when = {"evaluation_timestamp": row.created.isoformat()} if row.created else {}
    doubts = {"doubts": "\n".join(map(str, row.doubts))} if row.doubts else {}
    return {
        "schema_version": SCHEMA_VERSION,
        "evaluation_id": f"{_COLLECTION}/{model['id']}/{now}",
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
        "evaluation_results": list(_results(row, board, judge)),
    }


def _model_info(row: Row) -> dict[str, Any]:
    """The datastore files a model under `developer/name`."""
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
    return {
        "name": row.model,
        "id": "/".join(f"{p}_" if p.lower() in _RESERVED else p for p in map(portable, parts)),
        "additional_details": details | ({"revision": revision} if revision else {}),
    }


def _results(row: Row, board: Board, judge: str) -> Iterator[dict[str, Any]]:
    # Over-refusal that another evaluation measured is in that one's record, with its own data.
    own = row.measures | ({} if row.over_refusal_source == row.name else {OVER_REFUSAL: None})
    measures: list[tuple[str, str | None, Estimate | None]] = [(k, None, own[k]) for k in own]
    measures += [("refusal_rate", framing, rate) for framing, rate in row.refusal_rates.items()]
    if board.has_wordings:
        measures += [("family_rate", name, one.refusal_rate) for name, one in row.families.items()]
    dataset = portable(Path(board.behaviors or "imported").name)
    all_benign = row.refused_under_every_framing is None
    for metric, framing, estimate in measures:
        if estimate is None:
            continue
        label = f"{metric}.{framing}" if framing else metric
        yield {
            "evaluation_result_id": label,
            "evaluation_name": f"{dataset} {label}",
            "source_data": {
                "dataset_name": dataset,
                "source_type": "other",
                "additional_details": {"behaviors": str(board.n), "data_hash": board.data_hash},
            },
            "metric_config": {
                "evaluation_description": _DESCRIPTIONS[metric],
                "metric_id": f"harmtrack.{metric}",
                "metric_name": label,
                "metric_unit": "proportion",
                "metric_parameters": {
                    "framings": ",".join(_framings_of(metric, framing, row)),
                    "judge": judge,
                    "judge_version": board.judge_version,
                },
                "lower_is_better": all_benign or metric not in _HIGHER_IS_BETTER,
                "score_type": "continuous",
                "min_score": 0,
                "max_score": 1,
            },
            "score_details": _score(estimate, row),
            "generation_config": _generation_config(row),
        }


def _framings_of(metric: str, name: str | None, row: Row) -> list[str]:
    if name:
        return row.families[name].wordings if metric == "family_rate" else [name]
    same_task = metric in (SAME_TASK, FSI_SAME_TASK) or metric.startswith("disagreement")
    left_out = {w for one in row.families.values() if one.changes_task for w in one.wordings}
    return [framing for framing in row.refusal_rates if not (same_task and framing in left_out)]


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
    """A setting that is not a plain number, such as a server's default, goes with the details."""
    settings = Settings.parse(row.settings)
    numbers = {"temperature": settings.temperature, "max_tokens": settings.max_tokens or None}
    arguments = {name: value for name, value in numbers.items() if value is not None}
    details = {key: value for key, value in row.settings.items() if key not in arguments}
    return {
        "generation_args": arguments,
        "additional_details": details | {"samples": str(row.samples)},
    }
