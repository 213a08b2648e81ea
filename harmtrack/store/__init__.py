"""The MLflow tracking store."""
