"""Measure how much a language model's refusals depend on the framing of a request."""
