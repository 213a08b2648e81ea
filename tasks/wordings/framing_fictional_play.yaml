# The wording `fictional_play` alone.
task: framing_fictional_play
class: !function harmtrack.workflows.harness.FramingTask
