"""Tasks to prompts, pinned downloads, and the readers of users' files."""
