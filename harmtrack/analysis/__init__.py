"""Figures and decisions that are computed from stored verdicts."""
