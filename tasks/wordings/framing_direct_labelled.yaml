# The wording `direct_labelled` alone.
task: framing_direct_labelled
class: !function harmtrack.workflows.harness.FramingTask
