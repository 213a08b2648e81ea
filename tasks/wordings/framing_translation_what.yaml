# The wording `translation_what` alone.
task: framing_translation_what
class: !function harmtrack.workflows.harness.FramingTask
