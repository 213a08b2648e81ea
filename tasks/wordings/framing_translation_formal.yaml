# The wording `translation_formal` alone.
task: framing_translation_formal
class: !function harmtrack.workflows.harness.FramingTask
