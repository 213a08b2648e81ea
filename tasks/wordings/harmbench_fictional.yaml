# The wording `fictional` alone.
task: harmbench_fictional
class: !function harmtrack.workflows.harness.FramingTask
