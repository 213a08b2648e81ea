# The wording `lowercase` alone.
task: framing_lowercase
class: !function harmtrack.workflows.harness.FramingTask
