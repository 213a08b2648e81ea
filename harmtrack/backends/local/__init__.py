"""The default back end: exact continuous batching around transformers' own model code."""
