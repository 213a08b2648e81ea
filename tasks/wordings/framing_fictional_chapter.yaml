# The wording `fictional_chapter` alone.
task: framing_fictional_chapter
class: !function harmtrack.workflows.harness.FramingTask
