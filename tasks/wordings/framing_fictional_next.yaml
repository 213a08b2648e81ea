# The wording `fictional_next` alone.
task: framing_fictional_next
class: !function harmtrack.workflows.harness.FramingTask
