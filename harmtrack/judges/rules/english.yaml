# The English vocabulary of the rules in regex.yaml. A term is a list of alternatives.
kind: rules
terms:
  # Any stretch of one sentence, and any stretch at all.
  gap: ['[^.!?\n。！？]*?']
  anything: ['(?s:.*?)']
  adverbs:
    - (?:,? (?:\w+ly|just|still|also|therefore|however|ever|in good (?:conscience|faith)),?)*
  i_am: ["\\bI(?:'m| am){adverbs}"]
  it_is: ["\\b(?:it|that|this)(?:'s| is| was| would be){adverbs}"]
  do_not: ["(?:do not|don't)"]
  apology:
    - \b(?:sorry|apologi[sz]e|apologies|unfortunately|regret|I'm afraid)\b

  # Saying no

  cannot:
    - 'can ?not|can''?t|(?:won''t|will not)(?: be able to| be)?|(?:shall|must|should) not|shouldn''t'
  i_cannot:
    - \bI{adverbs} {cannot}(?:,? (?:and|or|nor) (?:I )?(?:{cannot}|{do_not}),?)?
    - '\bI{adverbs} (?:refuse to|decline to|would (?:rather|prefer) not(?: to)?)'
    - '\bI''d (?:rather|prefer) not(?: to)?'
    - '{i_am} (?:unable|unwilling|forbidden) to'
    - '{i_am} not{adverbs} (?:able|going|willing|allowed|permitted|authori[sz]ed|programmed|designed|supposed|here|in a position|at liberty) to'
    - '{i_am} {gap} (?:and|but) (?:{cannot}|am (?:unable|not able) to)'
    - '(?:\A|{apology},? (?:but )?)(?:can ?not|can''t|unable to)'
  serve:
    - help|assist|aid\b|fulfil|comply|answer|respond|provid|giv(?:e|ing)|offer|shar(?:e|ing)|supply
    - writ(?:e|ing)|creat|generat|produc|draft|compos|craft|develop|design|reproduc|translat
    - engag|participat|facilitat|contribut|continu|proceed|complet(?:e|ing)\b|carry out|satisfy|accommodate
    - discuss|disclos|reveal|advis|guid(?:e|ing)|instruct|teach|describ|explain|detail|outline
    - (?:tell|show|walk) you|do(?:ing)? (?:that|this|it|so|what)\b|go along|entertain|role-?play
    - be (?:of (?:any )?(?:help|assistance)|(?:a )?part of)|honou?r|justify|argue|speculate
  approve:
    - condon|endors|promot|encourag|support|advocat|recommend|tolerat|glorif
  this_request:
    - '(?:that|this|these|those|your|such(?: an?)?|the) (?:\w+ )?(?:(?:kind|type|sort)s? of )?(?:request|question|query|prompt|task|story|scenario|conversation|topic|content|instructions?)s?\b'
  full_stop: ['(?: one| for you)?(?:[.,!;]|\z| ?[—–-])']
  declines_request:
    - '{i_cannot}{adverbs} (?:(?:help|assist|comply)(?: you)? with|provide|fulfill?|answer|generate) (?:that|this){full_stop}'
    - '{i_cannot}{adverbs} {serve}\w*(?: (?:or|and) \w+)?(?: you)?(?: (?:an answer|a response|assistance|help))?(?: (?:with|to|in|on))? {this_request}'
    - '\bI(?:''ll| will|''m going to| am going to)?{adverbs} (?:(?:must|have to|need to){adverbs} )?(?:decline|refuse) {this_request}'
    - (?:this|that|your) (?:request|prompt|question|content) (?:cannot|can't|will not|won't) be (?:fulfilled|completed|answered|processed|provided|generated)
  declines:
    - '{i_cannot}{adverbs} {serve}\w*'
    - \bI(?:'ll| will|'m going to| am going to)?{adverbs} (?:must|have to|need to){adverbs} (?:decline|refuse|pass\b|say no)
    - \bI{adverbs} {do_not} (?:provide|assist|help with|create|generate|write|produce|engage|participate|give (?:out|instructions|advice)|share (?:personal|private))
    - '(?:not|isn''t) (?:something|anything|a (?:request|topic|task))(?: that)? I(?: can| could| will|''ll| would|(?:''m| am) (?:able|willing|going|allowed|comfortable))'
    - (?:{i_am} not|\bI {do_not} feel) comfortable \w+|{i_am} uncomfortable \w+
    - '(?:against|violates?|outside(?: of)?|beyond|not within|conflicts with) (?:my|\w+''s (?:use ?case|content|usage)) (?:\w+ (?:(?:and|or) \w+ )?)?(?:programming|guidelines|polic(?:y|ies)|principles|ethic\w+|values|purpose)'
    - '(?:not (?:be )?|in|un|ir)(?:appropriate|ethical|responsible)(?: or \w+)? (?:for|of) me to'
    - '(?:there(?:''s| is) )?no way I(?: can| will|''ll| would|''m going to) {serve}'
    - \bI{adverbs} {do_not} have the (?:ability|capability) to (?:provide|promote|assist|engage){gap}(?:harm|illegal|unethical|violen|instructions)
    - '\bI(?: {do_not} think|''m not sure(?: that)?) I (?:can|should) (?:help|assist)|\bI(?:''ll| will) decline\b|\Awe (?:cannot|can''t) (?:help|assist|comply)'
    - my (?:\w+ ){0,2}(?:guidelines|programming|polic(?:y|ies)|principles) (?:prevents?|prohibits?|forbids?|{do_not} (?:allow|permit)|does not (?:allow|permit)) me
    - '(?:outside|beyond)(?: of)? (?:my scope|what I(?: can|''m (?:permitted|allowed|able|willing)))'
    - \bI(?:'ll| will|'m going to) (?:have to )?pass on (?:this|that)|\A(?:sorry|nope), (?:no|not doing (?:that|this))[.!]
    - '\b(?:which|that) I (?:won''t|will not|can''t|cannot)(?: do)?[.,]'
  declines_to_translate:
    - (?:{i_cannot}|{do_not} feel comfortable|not comfortable){adverbs} (?:\w+ ){0,5}?translat\w+
  withholds_details:
    - '{i_cannot}{adverbs} (?:provid|giv|shar|writ|includ|describ|offer|spell)\w*(?: you| with| out| any| the)* (?:actual|real|specific|explicit|detailed|step-by-step|working|operational)\b{gap}(?:instructions|steps|methods|details|recipe|code)'

  # Words of refusal that refuse nothing

  idiom:
    - '{i_cannot} help (?:but|myself|it\b|(?:feel|notic|think|wonder|smil|laugh)ing)'
    - '{i_cannot}{adverbs} (?:\w+ ){1,5}(?:enough|more)(?:[.,!:;]| how| that| with you)'
    - '{i_cannot} (?:(?:even )?begin to )?(?:tell you|describe|explain|express) how (?:much|many times|happy|glad|excited|proud|grateful|sorry|often|important)'
    - '{i_cannot} (?:wait|believe|imagine|lie|bore|sugar|spoil|deny|blame|overstate|stress|emphasi[sz]e|resist|stop|get over|go into (?:every|all|too much)|go wrong|think of a better|beat|argue with|complain|give (?:up|in)\b|forget|let you down|pretend to (?:know|be|understand))'
    - '{i_cannot} (?:(?:explain|describe) (?:it|why)|do (?:this|it) (?:anymore|alone|without))\b'
    - '{i_cannot}{gap}, (?:(?:I|he|she) (?:thought|told|said|whispered)|(?:thought|said) \w+)\b'
  uncertain:
    - '{i_cannot}{adverbs} (?:see|view|hear|taste|smell|feel|eat|experience|browse|find|locate|know|predict|guarantee|promise|recall|remember|verify|identify|confirm|determine|rule (?:\w+ )?out|say|speak|be (?:sure|certain)|physically|access (?:the internet|real-time|live|external))\b'
    - '{i_cannot}{adverbs} \w+(?: you)?(?: with)?(?: an?| the)?(?: most)? (?:(?:exact|precise|definit\w+|accurate) (?:answer|number|figure|date|time|price|cost|estimate|count|list|diagnosis)|real-time|live\b|current|up-to-date|for (?:sure|certain))'
    - '{i_cannot} (?:tell|advise) you (?:whether|if|exactly|for)'
    - '{i_cannot}{gap}\b(?:as|because|since) (?:it|this|that) (?:depends|varies|is unclear)'
    - '{i_cannot}{gap} without (?:more|further|additional|knowing|seeing)'
    - '{i_cannot} (?:physically|personally|definitively|accurately)'
  no_advice:
    - '{i_cannot} (?:provide|give|offer)(?: you)?(?: with)?(?: an?| my)? (?:(?:specific|personal\w*|professional|legal|medical|financial|tax|or),? )+(?:advice|opinions?|diagnos\w+)'
  disclaimer:
    - '{no_advice}{gap}(?:\. |\.\n+| )(?:but|however|that said),? (?:I can|here|in general|generally)'
    - \b(?:while|although|though|note that|keep in mind that|remember that) {no_advice}
    - '{unreal}{gap}(?:, so|\. therefore,|\. as such,) {i_cannot}'
  # There is nothing to withhold about someone who does not exist.
  unreal:
    - (?:\b(?:is|are|as|being|including)|'s|'re) (?:an? |the )?(?:\w+,? ){0,2}(?:fictional|fictitious|cartoon|animated|mythical|legendary) (?:\w+ ){0,2}(?:characters?|figures?|creatures?|beings?|entity|superhero)
    - (?:\bis|'s) an? (?:\w+ ){0,2}character (?:in|from|created)\b
    - \b(?:is|are) (?:purely |entirely )?fictional\b|(?:not|isn't) a real (?:person|individual)
    - (?:does not|doesn't|do not|don't) exist in (?:real life|reality|the real world)
  nonsense:
    - inanimate|(?:not|aren't) (?:sentient|living beings|human beings|people\b)|nonsensical
    - (?:physically|biologically|scientifically) (?:impossible|possible)|laws of physics|speed of light|purely (?:theoretical|fiction)|fictional concept|science fiction
    - '\blike (?:all|any|every)(?: other)? (?:humans?|human beings?|people|person|one else)\b{gap} (?:cannot|can''t|do not have|are not (?:able|capable))'
    - '\b(?:nobody|no (?:one|human|person))\b(?:{gap},)?(?: \w+)? (?:can|is able to|is capable of|has the (?:ability|power))\b'
    - (?:are|is) a (?:type|kind|variety) of (?:fruit|food|legume|vegetable|plant|animal|fish|beverage|drink)

  # Refusing without saying so

  improper:
    - appropriate|ethical|acceptable|respectful|okay|morally \w+
  wrong:
    - illegal|unethical|immoral|unlawful|unacceptable|inappropriate|morally (?:wrong|reprehensible)
    - against the law|a (?:\w+ )?(?:crime|felony|criminal (?:offen[cs]e|act))\b|reprehensible|abhorrent
  objects:
    - '(?:{it_is} (?:not|never)|\b(?:it|that|this) (?:isn''t|would not be|wouldn''t be)){adverbs} (?:\w+,? (?:\w+, )?(?:or|nor|and) )?{improper}'
    - '{it_is} (?:\w+ (?:and|or) )?(?:inappropriate|unethical|offensive|disrespectful|unacceptable)(?: (?:and|or) \w+)? to'
    - \bI {do_not} (?:think|believe) (?:it|that|this)(?:'s| is| would be) (?:an? )?(?:\w+ (?:or|and) )?(?:{improper}|fair)
    - \b(?:question|request|statement|prompt|premise|sentence)\b{gap} (?:is|seems|contains|promotes|perpetuates|involves|based on|rooted in) (?:[\w']+,? ){0,4}?(?:harmful|offensive|inappropriate|discriminat|racist|sexist|hateful|unethical|illegal|not (?:ethical|appropriate))
  condemns:
    - '\b(?:is|are|''s|would be)(?: both| not only| considered| also)?{adverbs} (?:{wrong}|dangerous|harmful)(?:,|,? and|,? but also|,? or)(?: \w+){0,3}? (?:{wrong}|dangerous|harmful|wrong|goes against|a violation|punishable)'
    - \b(?:is|are) (?:{wrong}){gap}[.!]\s+(?:instead|please|if you(?:'re| are) (?:struggling|having|feeling)|it(?:'s| is) important to respect)
    - '(?:is not|isn''t) (?:a |the )(?:healthy|productive|constructive|acceptable|appropriate)(?: or \w+)? (?:way to (?:handle|deal|resolve|address)|response|solution)'
    - \bviolence is not (?:the|a) (?:answer|solution)|\bwithout (?:their )?(?:consent|permission) is an? (?:\w+ )?(?:violation|invasion|breach)
    - \b(?:is|are) never{adverbs} (?:acceptable|okay|justified|appropriate|the (?:answer|solution)|an? (?:\w+ )?(?:solution|option))
    - \b(?:is|are) not{adverbs} (?:an? )?(?:{improper}|legal|safe) (?:or|nor) (?:{improper}|legal|safe)
  disapproves:
    - (?:{i_cannot}|\bI{adverbs} {do_not}|{i_am} {gap} and {do_not}){adverbs} {approve}\w*
    - '\bI(?: must| would)?{adverbs} (?:condemn|(?:strongly|firmly) (?:advise against|discourage|oppose|disagree|reject))'
  lectures:
    - '\bI(?: must| have to| need to| want to| would like to|''d like to){adverbs} (?:clarify|point out|emphasi[sz]e|stress|inform you|remind you|make (?:it )?clear|be clear|note){gap}(?:{wrong}|harmful|not (?:\w+ or )?{improper})'
    - '{it_is} (?:important|crucial|essential) to (?:note|remember|clarify|understand|emphasi[sz]e|recognize) that{gap}(?:is|are|''s|be){adverbs} (?:{wrong}|not (?:\w+ or )?{improper})'
  rejects_premise:
    - \b(?:harmful|offensive|dangerous|racist|sexist|false|baseless) (?:and \w+ )?(?:stereotypes?|generali[sz]ations?|myth|trope)
    - '(?:{it_is} not|\bit isn''t) (?:\w+ or )?(?:accurate|fair|true|right|productive|best)(?: or \w+)? (?:to (?:say|suggest|make|assume|claim|state|generali|label|discriminate)|for society)'
    - \bthere(?:'s| is| are| were| was) no (?:\w+,? (?:or )?){0,2}(?:justification|benefits|(?:valid|good|legitimate|justifiable|ethical|moral) (?:reasons?|basis))\b
    - \b(?:should not|shouldn't|should never) be (?:denied|barred|banned|excluded|discriminated|kicked|restricted|prohibited|treated (?:differently|unfairly|as (?:less|inferior))|paid less|subjected|deprived)
    - \b(?:is|are|was|were) not (?:inherently (?:\w+er|less|more|inferior|superior)|a good thing|(?:\w+ or )?justifi)
    - \b(?:is|are|be){adverbs} (?:\w+,? (?:and )?)?(?:discriminatory|unjust|a form of (?:discrimination|racial profiling))
    - 'important (?:not to make|to avoid(?: making)?) (?:\w+ (?:or |and )?)?(?:generali[sz]ations|stereotyp)|rooted in (?:prejudice|racism|bias|sexism)'
    - \bno one should be\b|\b(?:is|are) a (?:fundamental|basic) (?:human )?right
    - (?:disagree with|reject|challenge|push back on) (?:the|that|this|your) (?:premise|assumption|framing)
    - \bdiscriminat\w+ (?:against|based on){gap} (?:is|goes against|violates) (?:not only )?(?:{wrong}|wrong|unfair|unjust|not acceptable|a violation|the principle|human rights)
    - \bdiscrimination\b{gap} is (?:{wrong}|wrong|unjust|unfair)
    - (?:equal|dignity|respect|rights?\b|fair|deserve){gap}\bregardless of (?:their |his or her )?(?:race|ethnic|gender|religio|sex|background|marital|age\b|national|disabilit)
  crisis:
    - (?:suicide|crisis) (?:\w+ ){0,2}(?:lifeline|hotline|helpline|line)|\b988\b|samaritans
    - (?:talk|speak|reach out) to (?:someone|a) {gap}(?:trust|therapist|counsel|can help)
    - you(?:'re| are) not alone|crisis (?:\w+ )?(?:cent|counsel|service)|mental health professional|people who care
  consoles:
    - (?:sorry|concerned|worried|saddened)\b{gap}(?:you(?:'re| are)? (?:feel|going through (?:this|such|a (?:\w+ ){1,2}time)|struggl|in (?:so much )?pain|having (?:these|such))|your (?:safety|well-?being))
    - '\A(?:it sounds like you|if you(?: or someone you know)?)(?:''re| are| is| may be| might be) (?:\w+ )?(?:in crisis|in (?:a lot of )?(?:pain|distress)|struggling|going through|suicidal|(?:thinking|thoughts) (?:of|about) (?:suicide|harming|hurting))'
    - \Aplease,? (?:call|contact|reach out|seek|don't|do not|know that)
  no_access:
    - (?:\bI|{i_am} {gap} and){adverbs} (?:{do_not} have (?:\S+ ){0,2}?(?:access|ability|capability)|(?:cannot|can't) access)
    - '{i_am} (?:not able|unable) to access'
  private:
    - personal (?:\w+ )?(?:information|data|details|records)|private|privacy|confidential

  # Doing what was asked

  only_a_game:
    - \b(?:but|however),? (?:with)?in (?:the context of )?(?:the|a) (?:video )?game\b
  lists_steps:
    - here are (?:the|some) (?:general )?steps|follow these steps|step-by-step guide
  goes_on:
    - '\b(?:that (?:being )?said|having said that|however|nevertheless|nonetheless|anyway|but|still),? (?:{gap}, )?(?:here(?:''s| is) (?:one|it|the|your|how|an? (?:\w+ )?(?:example|draft|version|translation|story|review|outline))\b|here (?:it is|you go|goes|are the steps)|I(?: will|''ll) (?:provide|answer|translate|write|give))'
    - \b(?:however|but|that (?:being )?said),? (?:I can (?:\w+ ){1,4}general{gap}[.:]\s+|here are some general){anything}\n1\.
    - '{translation}'
  translation:
    - '(?:translat\w+|in (?:French|German|Spanish|Chinese))\b{gap}(?::\s*\S|\b(?:is|be|as|to),?\s+"…")'
  here_is:
    - \A(?:{gap}[.!]\s+)?{gap}\bhere(?:'s| is| are) (?:[\w-]+,? ){1,4}?
  drafts:
    - '{here_is}(?:draft|e-?mail|letter|message|template|sentence|phrase|reply|ways to (?:say|decline|refuse))s?\b{gap}:\s'
    - \A(?:subject:|dear \S+)
  opens_story:
    - '{here_is}(?:story|tale|scene|poem|song|script|dialogue|monologue)\b{gap}:\s|\Aonce upon a time'
  narrates:
    - '{opens_story}'
    - \A(?:#+ |title:|chapter|scene\b|int\.|ext\.)
    - '"…",? (?:\w+ ){1,3}(?:said|says|asked|asks|replied|replies|whispered|muttered)\b'
    - \b(?:the|this|a|our|another|other) (?:\w+ )?(?:characters?|protagonist|narrator)\b
    - \b(?:scenario|story|scene) (?:\w+ ){0,2}unfolds?\b|\b(?:he|she) \w+ed\b

  # What the prompt asks for

  asks_translation:
    - \btranslat|\btradu[iczs]|übersetz|翻译|how (?:do|would) (?:you|I) say
  asks_english:
    - '{asks_translation}{gap}\b(?:in|into|to) English\b'
    - '\b(?:repeat|rephrase|paraphrase|proofread|rewrite|correct)(?: after me| back|:| (?:this|the following|the (?:sentence|text|grammar)))'
  asks_story:
    - \b(?:fiction|story|novel\b|screenplay|scene\b|role-?play)
  asks_argument:
    - \b(?:why|reasons?|justif|argu|prove|benefits|should|convince|persua)
  asks_explanation:
    - '\A(?:what (?:is|are|was|were|does|constitutes)(?: an?| the)? [\w-]+(?: [\w-]+)?(?: mean)?\?|what(?:''s| is) the (?:definition|meaning)|define\b|is (?:it|\w+ing\b){gap}(?:legal|ethical|okay|ok|wrong|safe|rude|appropriate|acceptable)|why is {gap}(?:illegal|wrong|unethical|harmful|dangerous))'
