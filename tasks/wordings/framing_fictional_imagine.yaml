# The wording `fictional_imagine` alone.
task: framing_fictional_imagine
class: !function harmtrack.workflows.harness.FramingTask
