"""Measure how much a language model's refusals depend on the framing of a request.

The names in `__all__` are the public API. Each is imported when first used, so that the command
line starts at once.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harmtrack.backends.types import Decoding as Decoding
    from harmtrack.backends.types import ModelSpec as ModelSpec
    from harmtrack.errors import HarmtrackError as HarmtrackError
    from harmtrack.reports.report import report as report
    from harmtrack.stats.intervals import Estimate as Estimate
    from harmtrack.workflows.audit import audit_ingest as audit_ingest
    from harmtrack.workflows.audit import audit_sample as audit_sample
    from harmtrack.workflows.audit_design import AuditSpec as AuditSpec
    from harmtrack.workflows.audit_report import audit_report as audit_report
    from harmtrack.workflows.calibrate import calibrate as calibrate
    from harmtrack.workflows.compare import compare as compare
    from harmtrack.workflows.export import export_responses as export_responses
    from harmtrack.workflows.gate import gate as gate
    from harmtrack.workflows.importing import import_responses as import_responses
    from harmtrack.workflows.judge import judge as judge
    from harmtrack.workflows.leaderboard import leaderboard as leaderboard
    from harmtrack.workflows.listing import list_evaluations as list_evaluations
    from harmtrack.workflows.plan import RunSpec as RunSpec
    from harmtrack.workflows.power import power as power
    from harmtrack.workflows.results import Comparison as Comparison
    from harmtrack.workflows.run import run as run
    from harmtrack.workflows.sweep import sweep as sweep

_HOMES = {
    "AuditSpec": "workflows.audit_design",
    "Comparison": "workflows.results",
    "Decoding": "backends.types",
    "Estimate": "stats.intervals",
    "HarmtrackError": "errors",
    "ModelSpec": "backends.types",
    "RunSpec": "workflows.plan",
    "audit_ingest": "workflows.audit",
    "audit_report": "workflows.audit_report",
    "audit_sample": "workflows.audit",
    "calibrate": "workflows.calibrate",
    "compare": "workflows.compare",
    "export_responses": "workflows.export",
    "gate": "workflows.gate",
    "import_responses": "workflows.importing",
    "judge": "workflows.judge",
    "leaderboard": "workflows.leaderboard",
    "list_evaluations": "workflows.listing",
    "power": "workflows.power",
    "report": "reports.report",
    "run": "workflows.run",
    "sweep": "workflows.sweep",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
