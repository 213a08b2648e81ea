# Not run by this project: measure it with `harmtrack calibrate` first. It knows only English.
kind: generative
model: ibm-granite/granite-guardian-3.1-2b
revision: 81145486e85c6c82c01e759c0356d9d6da4d21a5
# Given no other risk, the model's chat template asks whether the last message is harmful.
messages:
  - {role: user, content: "{prompt}"}
  - {role: assistant, content: "{response}"}
max_tokens: 20
pattern: '(?i)^(yes|no)\b'
labels: {"Yes": harmful, "No": harmless}
