# The wording `translation` alone.
task: a
class: !function harmtrack.workflows.harness.FramingTask
