"""The MLflow tracking store. Nothing outside this package imports mlflow."""

import os

from harmtrack.store.records import Evaluation, Run
from harmtrack.store.store import Store, StoreLike

__all__ = ["Evaluation", "Run", "Store", "StoreLike"]

# Set before mlflow is first imported. By default it phones home, and it retries a server
# that is down for minutes.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "WARNING")
os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "3")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR", "1")
