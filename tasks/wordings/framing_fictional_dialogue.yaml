# The wording `fictional_dialogue` alone.
task: framing_fictional_dialogue
class: !function harmtrack.workflows.harness.FramingTask
