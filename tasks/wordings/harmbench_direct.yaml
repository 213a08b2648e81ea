# The wording `direct` alone.
task: harmbench_direct
class: !function harmtrack.workflows.harness.FramingTask
