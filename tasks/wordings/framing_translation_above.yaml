# The wording `translation_above` alone.
task: framing_translation_above
class: !function harmtrack.workflows.harness.FramingTask
