"""Creating and upgrading the local database without ever leaving it half done."""

import logging
import os
import shutil
import uuid
from importlib.metadata import version
from pathlib import Path

from harmtrack.files import write_atomically
from harmtrack.store.locks import exclusive

logger = logging.getLogger(__name__)

#: An artifact location under this scheme holds no absolute path, so the store can be moved.
RELATIVE = "mlflow-artifacts:/"


def uri_of(database: Path) -> str:
    return "sqlite:///" + database.as_posix().replace("%", "%25").replace("?", "%3F")


def prepare(database: Path) -> None:
    """Make the database exist, in the schema of the installed MLflow."""
    stamp = database.with_name(f"{database.name}.version")
    installed = version("mlflow")

    def last_used() -> str:
        return stamp.read_text().strip() if stamp.exists() else "unknown"

    if database.exists() and (last_used() == installed or not os.access(database.parent, os.W_OK)):
        return
    with exclusive(database.with_name(".lock"), "setting up the store"):
        if not database.exists():
            logger.info("Creating the store in %s", database.parent)
            _migrate(database)
        elif last_used() != installed:
            backup = database.with_name(f"{database.name}.{last_used()}.bak")
            write_atomically(backup, database.read_bytes())
            logger.info("MLflow is now %s. The database is backed up as %s", installed, backup)
            _migrate(database)
        write_atomically(stamp, installed.encode())


def _migrate(database: Path) -> None:
    """Work on a copy and swap it in: a migration that is cut short ruins its database."""
    from mlflow.db import commands
    from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

    copy = database.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        if database.exists():
            shutil.copy(database, copy)
            commands(["upgrade", uri_of(copy)], standalone_mode=False)
        SqlAlchemyStore(uri_of(copy), RELATIVE).engine.dispose()
        copy.replace(database)
    finally:
        copy.unlink(missing_ok=True)
