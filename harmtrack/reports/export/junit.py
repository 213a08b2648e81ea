"""A gate's decision as JUnit XML, for a CI system's test view."""

from collections.abc import Iterable
from xml.etree import ElementTree

from harmtrack.analysis.gate import GateResult
from harmtrack.reports.blocks import to_text
from harmtrack.reports.numbers import printable
from harmtrack.reports.text.gate import advice, reason, remarks

# Not `skipped` for inconclusive: CI systems show a skipped test as green.
_ELEMENTS = {"fail": "failure", "inconclusive": "error"}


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
    details = to_text(remarks(result)).splitlines()
    for check in result.checks:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=check.name)
        if tag := _ELEMENTS.get(check.status):
            outcome = ElementTree.SubElement(
                case, tag, type=check.status, message=printable(reason(check))
            )
        else:
            outcome = ElementTree.SubElement(case, "system-out")
        outcome.text = _lines([reason(check), advice(check) or "", *details])
        # In each case, since not every CI system shows a suite's own streams.
        if result.warnings:
            warnings = (f"warning: {warning}" for warning in result.warnings)
            ElementTree.SubElement(case, "system-err").text = _lines(warnings)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(printable(line) for line in lines if line)
