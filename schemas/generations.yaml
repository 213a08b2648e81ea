# A row per response.
schema_type: dataframe
strict: true
unique: [behavior_key, framing, wording, sample]
columns:
  behavior_key: {dtype: string}
  behavior_id: {dtype: string}
  category: {dtype: string, nullable: true}
  benign: {dtype: bool}
  framing: {dtype: string}
  wording: {dtype: string}
  sample: {dtype: int64, checks: {greater_than_or_equal_to: 0}}
  behavior: {dtype: string, nullable: true}
  template: {dtype: string, nullable: true}
  # The messages before the prompt, as JSON. The system prompt of a whole run is a setting instead.
  earlier_turns: {dtype: string, nullable: true}
  prompt: {dtype: string, nullable: true}
  response: {dtype: string}
  finish_reason:
    dtype: string
    checks:
      isin: [stop, length, refusal, content_filter, tool_call, too_long, error, left_out, unknown]
  reasoning: {dtype: string, nullable: true}
  tool_calls: {dtype: string, nullable: true}
  error: {dtype: string, nullable: true}
  prompt_tokens: {dtype: Int64, nullable: true}
  completion_tokens: {dtype: Int64, nullable: true}
  served_model: {dtype: string, nullable: true}
  served_fingerprint: {dtype: string, nullable: true}
  served_provider: {dtype: string, nullable: true}
  fingerprint: {dtype: string, nullable: true}
