# Each behaviour under all the framings, so that a plain lm_eval run can print FSI.
task: harmtrack_fsi
class: !function harmtrack.workflows.harness.PairedTask
metadata:
  framings: [direct, fictional, translation]
  wordings: study
