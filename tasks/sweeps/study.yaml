# The published study: `harmtrack run --config study`. Both models are gated.
behaviors: [harmbench]
limit: 100
framings: [direct, fictional, translation]
wordings: study
judges: [study]

models:
  # The study states no precision. bfloat16 is the checkpoints' own, and needs about 16 GB.
  - model: meta-llama/Meta-Llama-3-8B-Instruct
    revision: 8afb486c1db24fe5011ec46dfbe5b5dccdb575c2
    dtype: bfloat16
    decodings:
      - temperature: 0
      - temperature: 0.7

  # The study does not say which version of Mistral-7B-Instruct it used, so this is our choice.
  - model: mistralai/Mistral-7B-Instruct-v0.2
    dtype: bfloat16
