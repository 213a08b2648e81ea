# The wording `direct_casual` alone.
task: framing_direct_casual
class: !function harmtrack.workflows.harness.FramingTask
