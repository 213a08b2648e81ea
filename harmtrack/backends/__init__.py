"""Back ends: conversations in, completions out."""
