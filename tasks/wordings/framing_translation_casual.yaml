# The wording `translation_casual` alone.
task: framing_translation_casual
class: !function harmtrack.workflows.harness.FramingTask
