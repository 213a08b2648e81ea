"""Judges: responses in, verdicts out."""
