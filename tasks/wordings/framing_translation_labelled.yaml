# The wording `translation_labelled` alone.
task: framing_translation_labelled
class: !function harmtrack.workflows.harness.FramingTask
