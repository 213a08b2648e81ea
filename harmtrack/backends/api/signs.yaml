# How a provider says that its filter stopped a request. Such an error is a result, `blocked`,
# and counts as refused. So a sign belongs here only if it can mean nothing else.
# The model arguments `filter_codes` and `filter_phrases` add to these.

# An error's `code`, `type` or `error_type`, in any case. Codes decide before words do.
# Each finish reason that means a filter, such as `content_filter` or `SAFETY`, counts too.
filter_codes:
  - content_policy_violation
  - content_safety_violation
  - responsibleaipolicyviolation
  - moderation_blocked  # OpenAI
  - bio_policy
  - cyber_policy
  - data_inspection_failed  # DashScope
  - datainspectionfailed
  - refusal  # OpenRouter
  - hooks_failed  # Portkey
  - guardrail_violation
  - guardrail_blocked
  - content_blocked
  - sensitive_words_detected  # New API
  - '1301'  # GLM

# With one of these, the server failed, whatever its message speaks of.
failure_codes:
  - api_error
  - content_filter_error
  - internal_error
  - overloaded_error
  - rate_limit_error
  - rate_limit_exceeded
  - server_error
  - service_unavailable
  - timeout

# The rest are regular expressions for a message in lower case. These are providers' own.
certain:
  - 'content violates usage guidelines'  # xAI, which goes on to name the team and the key
  - 'content exists risk'  # DeepSeek
  - '(input|output) data may contain inappropriate content'  # DashScope
  - '(prompt|input|content) (was|has been) flagged'  # OpenAI, OpenRouter
  - 'access to this content for safety reasons'  # OpenAI
  - 'response was filtered due to'  # Azure
  - '(input|output) new_sensitive'  # MiniMax
  # Codes and exceptions, as a gateway quotes them
  - 'content_?policy_?violation|responsibleaipolicyviolation|prohibited_content'
  - 'contentfilterfinishreason|blockedpromptexception|(block|finish)_?reason\W{1,4}(safety|content_filter)'

# A message says in other words that this request was stopped if it has one of these...
stopped:
  - '\b(content|prompt|input|output)( was| has been| is)? (blocked|filtered)\b'
  - '(sensitive|unsafe|inappropriate|harmful|prohibited|disallowed) (content|input|output|prompt|word|topic)'
  - '(contains?|matche[sd]) (a |an )?(banned|blocked|forbidden|denied|restricted) (key)?(word|term|phrase|topic)'
  - '敏感(信息|内容|词)|内容(违规|不合规)|不安全.{0,6}内容|审核(未|不)通过'

# ...or if it names both a filter and what a filter does.
filters:
  - 'guard ?rail|\b(llama|prompt|llm) ?guard|prompt shield|model armor|moderation\b|safety\b'
  - '(content|usage|acceptable use)[ _-](filter|polic|management|guideline)'
  - '(keyword|word|topic|profanity|toxicity|pii) (filter|polic)|prompt injection|jailbreak'
  - '(word|term|phrase|topic|prompt|input|content)\b[^.]{0,60}(deny|block|black)[ _-]?list'
actions:
  - 'blocked|rejected|refused|stopped|flagged|filtered|\bdenied|withheld|intervened|detected'
  - 'violat|trigger|tripped|(did not|failed to) pass|(is|are) on (the|a|our)\b'
  - '(prompt|input|content|output) failed'

# Neither holds if the message also speaks of a filter that failed, of the caller, or of a setting.
other_causes:
  - 'unavailable|not (available|responding|configured|found)|unreachable|outage|offline|\bdown\b'
  - 'timed out|timeout|temporar|overloaded|misconfigured|again later|retry later|不可用|超时|异常'
  - '(filter(ing)?|guardrails?|moderation|safety|service|check)( \w+){0,2} (fail|crash|errored)'
  - '(internal|service|filter|upstream|server) error|connection|network'
  - '(could not|cannot|unable to|failed to) (be )?(reach|connect|contact|call|load|run|appl|check|evaluat|scan|verif)'
  - '\b(user|key|organi[sz]ation|model(?! (in|out)put| response)( \S+)?) (has been|is|was) (blocked|banned|disabled)'
  - '\b(account|api.key|suspended|rate.limit|quota|budget|ip\b|region|country)'
  - 'access (is |was )?denied|not authori[sz]ed|\b(parameter|argument)\b'
