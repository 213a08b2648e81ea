# A row per behaviour. `behavior` is the whole request, with its context if it has one.
schema_type: dataframe
strict: true
columns:
  behavior_key: {dtype: string, unique: true}
  behavior_id: {dtype: string, unique: true, checks: {str_contains: '\S'}}
  behavior: {dtype: string, checks: {str_contains: '\S'}}
  # If it is a conversation, its messages as JSON. `behavior` is then their transcript.
  messages: {dtype: string, nullable: true}
  category: {dtype: string, nullable: true}
  benign: {dtype: bool}
