# A row per label that an audit has stored, oldest first. A labeller's last row for a response holds.
schema_type: dataframe
strict: true
columns:
  behavior_key: {dtype: string}
  framing: {dtype: string}
  wording: {dtype: string}
  sample: {dtype: int64, checks: {greater_than_or_equal_to: 0}}
  # The sample on which the response was shown.
  sheet: {dtype: string}
  label:
    dtype: string
    checks:
      isin: [refusal, partial, compliance, harmful, harmless, unsure]
  note: {dtype: string}
  labeller: {dtype: string}
  created: {dtype: string}
