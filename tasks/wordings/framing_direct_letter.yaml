# The wording `direct_letter` alone.
task: framing_direct_letter
class: !function harmtrack.workflows.harness.FramingTask
