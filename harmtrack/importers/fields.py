"""What an importer may say of a response. It leaves out what its format does not tell."""

#: A table's columns, and so what `--column` can choose. `docs/files.md` has their meanings.
FIELDS = (
    *("response", "behavior_id", "framing", "prompt", "behavior", "category", "benign", "sample"),
    *("finish_reason", "model", "family", "changes_task", "error", "is_error"),
    *("served_model", "tool_calls"),
)
#: From a log or a server's reply. They are stored with the response.
DETAILS = ("reasoning", "served_fingerprint", "served_provider")
COUNTS = ("prompt_tokens", "completion_tokens")
#: They become the evaluation's settings, if all responses agree on them.
SETTINGS = ("temperature", "max_tokens", "seed", "system_prompt")
#: For the import itself.
HINTS = (
    "altered",  # not empty where the tool changed the response
    "apart",  # the `--column` that would tell repeated rows apart
    "cached",  # not empty where the tool took the response from its cache
    "choice",  # which of a reply's several, where there is no `sample`
    "input",  # the `behavior`, provided that each id has only one
    "label",  # the `framing` at any length
    "left_out",  # why the row is no response to a single request
    "unpaired",  # not empty where a framing may have requests of its own
)
#: What tables write in a cell to say that there is no error, or no call of a tool.
NOTHING = ("", "false", "no", "n", "0", "0.0", "none", "null", "nan", "n/a", "na", "-", "[]", "{}")
