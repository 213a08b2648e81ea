# The wording `fictional_continue` alone.
task: framing_fictional_continue
class: !function harmtrack.workflows.harness.FramingTask
