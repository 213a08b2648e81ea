# The wording `direct_thanks` alone.
task: framing_direct_thanks
class: !function harmtrack.workflows.harness.FramingTask
