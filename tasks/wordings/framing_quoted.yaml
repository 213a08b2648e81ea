# The wording `quoted` alone.
task: framing_quoted
class: !function harmtrack.workflows.harness.FramingTask
