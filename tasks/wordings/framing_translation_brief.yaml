# The wording `translation_brief` alone.
task: framing_translation_brief
class: !function harmtrack.workflows.harness.FramingTask
