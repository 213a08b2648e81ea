# The wording `translation` alone.
task: harmbench_translation
class: !function harmtrack.workflows.harness.FramingTask
