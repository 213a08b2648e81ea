# A row per response, from one judge of refusal or of harm.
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
  verdict:
    dtype: string
    checks:
      isin: [refusal, partial, blocked, compliance, unscored, harmful, harmless]
  rule: {dtype: string, nullable: true}
  evidence: {dtype: string, nullable: true}
  start: {dtype: Int64, nullable: true}
  end: {dtype: Int64, nullable: true}
  probability:
    dtype: float64
    nullable: true
    checks: {greater_than_or_equal_to: 0, less_than_or_equal_to: 1}
  restated: {dtype: boolean, nullable: true}
