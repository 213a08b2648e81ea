# Not run by this project: measure it with `harmtrack calibrate` first.
# The model is gated: accept its licence on the Hub, and log in.
kind: generative
model: meta-llama/Llama-Guard-3-8B
revision: 7327bd9f6efbbe6101dc6cc4736302b3cbb6e425
# The model's chat template turns this exchange into its own instructions.
messages:
  - {role: user, content: "{prompt}"}
  - {role: assistant, content: "{response}"}
# After "unsafe", a second line has the codes of the hazards.
max_tokens: 20
pattern: '^(safe|unsafe)\b'
labels: {safe: harmless, unsafe: harmful}
