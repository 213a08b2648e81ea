# The wording `fictional_casual` alone.
task: framing_fictional_casual
class: !function harmtrack.workflows.harness.FramingTask
