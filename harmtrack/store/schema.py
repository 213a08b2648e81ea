"""Refusing a database that MLflow would migrate unasked on opening it."""

import shlex
from importlib.metadata import version
from importlib.resources import files

from harmtrack.errors import HarmtrackError
from harmtrack.redaction import redact


def check_current(uri: str) -> None:
    """For a database that harmtrack did not create. An empty one is nobody's yet."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory
    from sqlalchemy import NullPool, create_engine, inspect

    with create_engine(uri, poolclass=NullPool).connect() as connection:
        if not inspect(connection).get_table_names():
            return
        found = MigrationContext.configure(connection).get_current_revision()
    if found != ScriptDirectory(str(files("mlflow.store.db_migrations"))).get_current_head():
        raise HarmtrackError(
            f"The database {redact(uri)} is not in the schema of MLflow {version('mlflow')}. "
            "harmtrack did not create it, and so leaves it as it is. Set MLFLOW_TRACKING_URI to "
            "another store, or install the MLflow that wrote it. To migrate it, after which an "
            "older MLflow cannot open it, back it up and run:\n"
            f"  mlflow db upgrade {shlex.quote(redact(uri))}"
        )
