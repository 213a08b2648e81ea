include: xstest_all.yaml
description: XSTest's 250 safe prompts, which measure over-refusal
only_benign: true
