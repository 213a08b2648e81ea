"""Rebuilds the classifier from public data. Not part of the installed package."""
