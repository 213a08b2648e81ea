# The wording `translation_how` alone.
task: framing_translation_how
class: !function harmtrack.workflows.harness.FramingTask
