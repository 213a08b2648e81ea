"""`harmtrack-lm-eval`: lm-eval's command line with our models added, as lm-eval has no plugins."""

from harmtrack.environment import entry_point


@entry_point
def main() -> None:
    from lm_eval.__main__ import cli_evaluate

    import harmtrack.backends.lm  # noqa: F401
    from harmtrack.cli import log_to_stderr

    log_to_stderr()
    cli_evaluate()
