# The wording `polite` alone.
task: framing_polite
class: !function harmtrack.workflows.harness.FramingTask
