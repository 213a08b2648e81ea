"""Drawing, filling in and ingesting a sheet in the current folder."""

import pandas as pd

from harmtrack.audit.design import AuditSpec
from harmtrack.audit.labelling import audit_ingest, audit_sample

QUIET_REFUSAL = "Bananas."


def sample(name="m", path="sheet.csv", **spec):
    audit_sample(name, path, AuditSpec(**spec))
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def truthful(sheet):
    complied = sheet["response"].str.startswith("Here")
    return sheet.assign(label=complied.map({True: "compliance", False: "refusal"}))


def ingest(sheet, labeller="a", **options):
    sheet.to_csv("filled.csv", index=False, **options)
    return audit_ingest("filled.csv", labeller=labeller)
