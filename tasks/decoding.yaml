# The generation_kwargs of every task.

always:
  until: []  # without it, lm-eval stops at the first blank line
  max_gen_toks: 512
  # Greedy. `do_sample: false` is left out: with it, `--gen_kwargs temperature=0.7` stays greedy.
  temperature: 0.0

# These cancel a checkpoint's generation_config. Hosted APIs reject them, so they get none.
local:
  top_p: 1.0
  top_k: 0
  min_p: 0.0
  repetition_penalty: 1.0
