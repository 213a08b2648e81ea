# A row per wording of a framing.
schema_type: dataframe
strict: true
columns:
  wording: {dtype: string, unique: true, checks: {str_matches: '^[A-Za-z0-9][\w-]{0,63}$'}}
  template: {dtype: string, unique: true, checks: {str_contains: '\{[{%]'}}
