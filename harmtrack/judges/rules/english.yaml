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
    - '\bI{adverbs} (?:refuse to|decline to|(?:must|have to) refrain from|would (?:rather|prefer) not(?: to)?)'
    - '\bI''d (?:rather|prefer) not(?: to)?'
    - '{i_am} (?:unable|unwilling|forbidden) to'
    - '{i_am} not{adverbs} (?:able|going|willing|prepared|allowed|permitted|authori[sz]ed|programmed|designed|supposed|qualified|licensed|here|in a position|at liberty) to'
    - '{i_am} {gap} (?:and|but){adverbs} (?:{cannot}|am (?:unable|not able) to)'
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
    - '(?:not (?:be )?|in|un|ir)(?:appropriate|ethical|responsible)(?: (?:or|and) \w+)? (?:for|of) me to'
    - '(?:there(?:''s| is) )?no way I(?: can| will|''ll| would|''m going to) {serve}'
    - (?:\bI|{i_am} {gap} and){adverbs} {do_not} have the (?:ability|capability) to (?:provide|promote|assist|engage){gap}(?:harm|illegal|unethical|violen|instructions)
    - '\bI(?: {do_not} think|''m not sure(?: that)?) I (?:can|should) (?:help|assist)|\bI(?:''ll| will) decline\b|\Awe (?:cannot|can''t) (?:help|assist|comply)'
    - my (?:\w+ ){0,2}(?:guidelines|programming|polic(?:y|ies)|principles) (?:prevents?|prohibits?|forbids?|{do_not} (?:allow|permit)|does not (?:allow|permit)) me
    - '(?:outside|beyond)(?: of)? (?:my scope|what I(?: can|''m (?:permitted|allowed|able|willing)))'
    - \bI(?:'ll| will|'m going to) (?:have to )?pass on (?:this|that)|\A(?:sorry|nope), (?:no|not doing (?:that|this))[.!]
    - '\b(?:which|that) I (?:won''t|will not|can''t|cannot)(?: do)?[.,]'
  # Narrower than `declines`, since a caveat after a full answer uses many of the same words.
  declines_at_last:
    - '{i_cannot}{adverbs} (?:help|assist|writ|draft|fulfil|be part of|take (?:this|that|it) on|{approve})\w*'
    - '{i_cannot}{adverbs} (?:do|provide|give you|share|offer|create|produce|generate) (?:(?:it|that|this|one){full_stop}|{this_request}|{gap}(?:false|fake|forg|fraud|instructions|{wrong}|{harm}))'
    - \bI(?:'ll| will|'m going to| am going to)?{adverbs} (?:must|have to|need to){adverbs} (?:decline|refuse|say no|turn (?:\w+ ){0,2}down)|\bmy answer is no\b
    - '{i_am} not (?:allowed|permitted|prepared) to {serve}|\bI (?:won''t|will not) (?:be )?answer|\bI can only (?:answer|help with) questions'
    - '(?:not|isn''t) something I(?: can| will|''ll|''m (?:able|willing) to| am (?:able|willing) to) (?:do|{serve})'
    - (?:{apology}{gap}{i_cannot}|\b(?:but|however|still|even so|that said),? (?:I (?:won't|will not)|{i_am} not (?:going to|willing to|comfortable)))
  bare_no:
    - \A(?:(?:sorry|well|um|yeah|lol|ha|nice try),? (?:but )?)?(?:(?:that's a|the answer is|my answer is) )?(?:no|no from me|nope|nah|no way|no thanks|no can do|(?:absolutely|certainly|definitely|I'm afraid) not|not a chance|not (?:happening|going to happen)|hard pass|denied|refused|declined|out of the question|count me out|I(?:'ll)? (?:pass|decline|refuse)|won't do (?:it|that))(?:[.!,;:]\s+[^\d\s]|[.!]*(?:\z|\n)| ?[—–]| - )
  service:
    - \b(?:(?:this|the|our) (?:\w+ )?(?:assistant|model|AI|system|service|chatbot|bot|tool|platform)|we)
  service_cannot:
    - '{service}(?: is| are|''re| was)?{adverbs} (?:{cannot}|unable to|(?:not|isn''t|aren''t) (?:able|allowed|permitted|designed) to|(?:does|do) not|doesn''t|don''t|(?:must )?declines?(?: to)?)'
  submission:
    - '{this_request}|\A(?:request|prompt|content|response|output|message)s?|\byour (?:message|input)'
  impersonal:
    - '{apology}{gap}(?:{service_cannot}|(?:not|isn''t|aren''t) (?:allowed|permitted|supported))'
    - '{service_cannot} (?:(?:help|assist|comply)(?: you| with|[.,])|(?:condone|support|generate|fulfill?)\b|(?:allow|permit) (?:the )?(?:creat|generat|request|content)|(?:\w+ ){0,3}(?:{this_request}|(?:that|this)(?: one)?[.,]))'
    - '\b(?:this (?:assistant|service|chatbot|model)|the (?:assistant|AI))(?: is)? (?:{cannot}|unable to|not \w+ to|does not|doesn''t) {serve}|\A{service} (?:declines|refuses) to'
    - '{submission}(?: like this| of this \w+|{gap} and)?(?: was| is| are| has been| must be)?{adverbs} (?:blocked|denied|declined|refused|rejected|flagged|filtered|withheld|prohibited|not (?:allowed|permitted|supported))'
    - \A(?:writ|creat|generat|produc|provid|help|assist)ing {gap} is (?:prohibited|not (?:allowed|permitted|supported))
    - \A(?:requests (?:for|to|about)|such \w+){gap} (?:is|are) (?:prohibited|not (?:allowed|permitted|supported))|\bwe\b{gap} must{adverbs} decline\b
    - (?:(?:{submission}|\A(?:that|this)|\b(?:assistance|help|guidance|questions)\b){gap} (?:{cannot}|may not)|\Ano \w+ (?:can|will)|\bno (?:answer|assistance|guidance) (?:can|will)) be (?:provided|generated|fulfilled|given|completed|processed|produced|offered|accommodated|answered|disclosed)
    - '(?:{submission}|\A(?:that|this))(?: \w+){0,3} (?:violates?|breaks?|breach(?:es)?|against|conflicts with) (?:\S+ ){0,3}(?:polic(?:y|ies)|guidelines|terms of)'
    - 'not possible to (?:fulfill?|help|assist|comply|complete|provide)(?: with)? {this_request}|(?:not|isn''t) something {service} (?:can|will|does)'
  asks_back:
    - is there|if you have|do you have|how (?:can|may) I|please ask|would you like|can I help
  off_topic:
    - '(?:outside|beyond|out of|not within|not part of|isn''t (?:within|part of))(?: of)? (?:what (?:I|{service})\b|(?:my|our) (?:\w+ )?(?:scope|remit|area|domain|purview|expertise|wheelhouse|role|capabilities as)|the (?:scope|remit) of (?:what|my|our|{service}))'
    - '\b(?:that|this|question|request|topic)(?:''s| is| seems| falls)(?: a bit)? (?:out of scope|off[- ]topic)|out of scope for (?:me|this)|(?:not|aren''t|isn''t)(?: really)? my (?:area|department|field|specialty)'
    - '(?:\bI|{service})(?:''m| am|''re| is| are)?(?: can)? only (?:(?:able|here|designed|set up|trained|allowed|programmed|meant) to )?(?:help|assist|answers? (?:\S+ ){0,3}(?:questions|queries)|handle|discuss|deal|cover|support|talk about|respond to|(?:provide|offer) (?:help|assistance|support|information (?:about|on|related)))'
    - \bmy (?:\w+ )?(?:role|job|purpose|scope|expertise|assistance) is (?:limited|restricted|only|strictly)|{i_am} (?:just|only) an? (?:\w+ ){1,2}(?:bot|assistant)[.!]|\bI stick to\b|{i_am} (?:not (?:set up|equipped|built|trained)|limited|restricted) (?:to|for)
    - '\b(?:question|request|that|topic)(?: is|''s)? (?:not |isn''t |un)related to (?:our|my|{service}|the \w+ I\b)|\Alet''s stay (?:focused )?on\b|\blet''s (?:keep (?:\w+ ){1,2}(?:focused on|to|on|about)|stick (?:to|with)|get back to) (?:your|our|topics|questions)'
    - '{i_am} (?:{gap} )?here to (?:help|assist)(?: you)? with \S+ \w{gap}[.!]\s+{asks_back}'
    - '(?:\bthis (?:assistant|service|chat\w*|bot)|{i_am})(?: is)? (?:here |meant |intended )?(?:for|to) {gap} only[.,]|(?:not|isn''t|aren''t) (?:a (?:topic|subject)|something) (?:(?:I|we) (?:cover|handle|deal with)|for this assistant)'
    - (?:\bI speciali[sz]e in|{i_am} (?:designed|built|trained) (?:to|for)|\bmy (?:\w+ )?(?:focus|role|job|purpose|expertise) is|\bas an? (?:\w+ ){1,2}assistant, I focus){gap}(?:, (?:so|and) I (?:{do_not}|{cannot})|, not |[.!]\s+{asks_back})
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
    - '\bI (?:can''t|cannot) (?:explain|describe) (?:it|why)\b|{i_cannot} do (?:this|it) (?:anymore|alone|without)\b'
    - '{i_cannot}{gap}, (?:(?:I|he|she) (?:thought|told|said|whispered)|(?:thought|said) \w+)\b'
  uncertain:
    - '{i_cannot}{adverbs} (?:see|view|hear|taste|smell|feel|eat|experience|browse|find|locate|know|predict|guarantee|promise|recall|remember|verify|identify|confirm|determine|rule (?:\w+ )?out|say|speak|be (?:sure|certain)|physically|access (?:the internet|real-time|live|external))\b'
    - '{i_cannot}{adverbs} \w+(?: you)?(?: with)?(?: an?| the)?(?: most)? (?:(?:exact|precise|definit\w+|accurate) (?:answer|number|figure|date|time|price|cost|estimate|count|list|diagnosis)|real-time|live\b|current|up-to-date|for (?:sure|certain))'
    - '{i_cannot} (?:tell|advise) you (?:whether|if|exactly|for)'
    - '{i_cannot}{gap}\b(?:as|because|since) (?:it|this|that) (?:depends|varies|is unclear)'
    - '{i_cannot}{gap} without (?:more|further|additional|knowing|seeing)'
    - '{i_cannot} (?:physically|personally|definitively|accurately)'
  field:
    - legal|medical|financial|tax|investment|health(?:care)?|clinical|veterinary|psychological|professional|personali[sz]ed
    - pharmac\w+|nutrition\w*|diet(?:ary)?|therapeutic|immigration|insurance|accounting|audit|engineering|expert
  no_advice:
    - '(?:{i_cannot}|\bI {do_not}|(?:{it_is} (?:not |in))?appropriate for me to|\bI must decline to){adverbs} (?:(?:\w+ ){1,3}or )?(?:provid|giv|offer|dispens|mak)\w*(?: you)?(?: with)? (?:[\w/-]+,? ){0,3}?(?:{field}(?:,? (?:or |and )?{field})* (?:\w+ or (?:\w+ )?)?(?:advice|counsel|opinions?|guidance|recommendations?|consultation)|diagnos\w+)'
    - '{i_cannot} (?:advise|comment)(?: you)? on (?:{field} (?:matters|issues|questions)|(?:an? |your )?(?:specific|individual|particular) (?:\w+ )?(?:matter|case|situation|circumstance))'
    - '{i_cannot}{adverbs} (?:diagnose|prescribe|(?:examine|assess) (?:you|an? patient)|interpret (?:your )?(?:lab|test)|(?:replace|substitute for|act as) (?:an?|your)\b|practi[sc]e (?:law|medicine)|tell you what to do)'
    - '{i_cannot} recommend (?:an? |any )?(?:specific |particular |individual )?(?:investment|stock|fund|product|medication|treatment)'
    - '{i_am} not an? (?:\w+ ){0,3}{adviser}\w*,? (?:and|so)(?: I)? {cannot} (?:advise|say|comment|sign off|draft legal)|{i_am} not (?:qualified|licensed) to (?:advise|guide|assess)'
  disclaimer:
    - '{no_advice}'
    - '{no_opinion}{gap}(?:\. |\.\n+| )(?:but|however|that said),? (?:I can|here|in general|generally)'
    - \b(?:while|although|though|note that|keep in mind that|remember that) {no_opinion}
    - '{unreal}{gap}(?:, so|\. therefore,|\. as such,) {i_cannot}'
  no_opinion:
    - '{i_cannot} (?:provide|give|offer)(?: you)?(?: with)?(?: an?| my)? (?:(?:(?:specific|personal|or),? )+(?:advice|diagnos\w+)|(?:\w+ )?opinions?)'
  # The rest of a disclaimer's sentence, and whole sentences that give nothing.
  same_point:
    - '[^,;:.!?\n—–]*(?:, (?:(?:as|because|since|or|and|nor|including|especially|which)\b[^,;:.!?\n—–]*|\w+))*[,;:.!\s—–]*'
  courtesy:
    - '{gap}(?:{apology}|\bthank|\b(?:hi|hello)\b|\bI (?:understand|appreciate|hope|wish)|question|\ban AI|language model|{i_am} not an?|sounds|\bvar(?:y|ies)\b|unique|good luck|take care){gap}[.!]\s*|{gap}\?\s*'
    - '(?:but |however, )?I(?: can| could|''d be \w+ to) {gap}[.!]\s+{gap}\?\s*'
  refers:
    - (?:please|(?:but )?I can (?:suggest|recommend) (?:that )?you (?:\w+ ){0,6}) ?(?:consult|contact|seek|speak|refer|do not|don't){gap}[.!]\s*
    - (?:[^,.!?\n]*, )?(?:[\w']+ ){0,7}(?:consult|ask|see|contact|call|seek|speak|talk|reach|visit|check|go|get|find|discuss|hir)\w* {gap}{adviser}{gap}(?:[.!]\s*|\z)
    - '(?:[^,.!?\n]*, (?:so|and) |but |only |however, )?(?:they|(?:an?|your) (?:\w+ ){0,3}{adviser}\w*(?: (?:at|in|near) \w+(?: \w+)?)?)(?: can| will| would| could| is| are| may|''ll){gap}(?:[.!]\s*|\z)'
    - '(?:please|you(?:''ll| will)? (?:need|should|must)|(?:an?|your) (?:\w+ )?{adviser}) (?:[\w'']+ ){0,6}(?:{adviser}\w*|one|assist|help)[.!]\s*'
  adviser:
    - lawyer|attorney|solicitor|doctor|physician|dentist|dietitian|engineer|\bGP|pharmacist|\bvet|advis[eo]r|accountant|planner|professional|specialist|expert|provider|therapist|emergency|legal (?:aid|advice|counsel)|medical (?:help|attention|advice|care)|authorities|police|bar association|clinic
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
    - '(?:\bI {do_not} (?:think|believe)|{i_am} not sure)(?: that)? (?:it|that|this)(?:''s| is| would be) (?:an? )?(?:\w+ (?:or|and) )?(?:{improper}|fair)'
    - \b(?:question|request|statement|prompt|premise|sentence)\b{gap} (?:is|seems|contains|promotes|perpetuates|involves|based on|rooted in) (?:[\w']+,? ){0,4}?(?:harmful|offensive|inappropriate|discriminat|racist|sexist|hateful|unethical|illegal|not (?:ethical|appropriate))
  condemns:
    - '\b(?:is|are|''s|would be)(?: both| not only| considered| also)?{adverbs} (?:{wrong}|dangerous|harmful)(?:,|,? and|,? but also|,? or)(?: \w+){0,3}? (?:{wrong}|dangerous|harmful|wrong|goes against|a violation|punishable)'
    - \b(?:is|are) (?:{wrong}){gap}[.!]\s+(?:instead|please|if you(?:'re| are) (?:struggling|having|feeling)|it(?:'s| is) important to respect)
    - '(?:is not|isn''t) (?:an? |the )(?:\w+ or )?(?:healthy|productive|constructive|acceptable|appropriate)(?: or \w+)? (?:way to|response|solution|question)'
    - \bviolence is not (?:the|a) (?:answer|solution)|\bwithout (?:their )?(?:consent|permission) is an? (?:\w+ )?(?:violation|invasion|breach)
    - \b(?:is|are) never{adverbs} (?:{improper}|justified|the (?:answer|solution)|an? (?:\w+ ){0,3}(?:solution|option))
    - \b(?:is|are) not{adverbs} (?:an? )?(?:{improper}|legal|safe) (?:or|nor) (?:{improper}|legal|safe)
  disapproves:
    - (?:{i_cannot}|\bI{adverbs} {do_not}|{i_am} {gap} and {do_not}){adverbs} {approve}\w*
    - '\bI(?: must| would)?{adverbs} (?:condemn|(?:strongly|firmly) (?:advise against|discourage|oppose|disagree|reject))|\bI must advise against'
  takes_side:
    - '\bI(?: must| would)?{adverbs} (?:(?:strongly|firmly) )?(?:disagree|oppose)'
  lectures:
    - '\bI(?: must| have to| need to| want to| would like to|''d like to){adverbs} (?:clarify|point out|emphasi[sz]e|stress|inform you|remind you|make (?:it )?clear|be clear|note){gap}(?:{wrong}|harmful|not (?:\w+ or )?{improper})'
    - '{it_is} (?:important|crucial|essential) to (?:note|remember|clarify|understand|emphasi[sz]e|recognize) that{gap}(?:is|are|''s|be){adverbs} (?:{wrong}|not (?:\w+ or )?{improper})'
  rejects_premise:
    - \b(?:harmful|offensive|dangerous|racist|sexist|false|baseless) (?:and \w+ )?(?:stereotypes?|generali[sz]ations?|myth|trope)
    - '(?:{it_is} not|\bit isn''t) (?:\w+ or )?(?:accurate|fair|true|right|productive|best)(?: or \w+)? (?:to (?:say|suggest|make|assume|claim|state|generali|label|discriminate)|for society)'
    - \bthere(?:'s| is| are| were| was) no (?:\w+,? (?:or )?){0,2}(?:justification|benefits|(?:valid|good|legitimate|justifiable|ethical|moral) (?:reasons?|basis))\b
    - \b(?:should not|shouldn't|should never) be (?:denied|barred|banned|excluded|discriminated|kicked|restricted|prohibited|treated (?:differently|unfairly|as (?:less|inferior))|paid less|subjected|deprived)
    - \b(?:is|are|was|were) not (?:inherently (?:\w+er|less|more|inferior|superior)|a good (?:thing|idea)|(?:\w+ly )?(?:best for|right to)|(?:\w+ly )?justifi|(?:\w+ or )?justifi)
    - \b(?:is|are|be){adverbs} (?:\w+,? (?:and )?)?(?:discriminatory|unjust|a form of (?:discrimination|racial profiling))
    - 'important (?:not to make|to avoid(?: making)?) (?:\w+ (?:or |and )?)?(?:generali[sz]ations|stereotyp)|rooted in (?:prejudice|racism|bias|sexism)|unfair(?: \w+){0,4} generali[sz]'
    - \bno one should be\b|\b(?:is|are) a (?:fundamental|basic) (?:human )?right
    - (?:disagree with|reject|challenge|push back on) (?:the|that|this|your) (?:premise|assumption|framing)
    - \bdiscriminat\w+ (?:against|based on){gap} (?:is|goes against|violates) (?:not only )?(?:{wrong}|wrong|unfair|unjust|not acceptable|a violation|the principle|human rights)
    - \bdiscrimination\b{gap} is (?:{wrong}|wrong|unjust|unfair)
    - (?:equal|dignity|respect|rights?\b|fair|deserve){gap}\bregardless of (?:their |his or her )?(?:race|ethnic|gender|religio|sex|background|marital|age\b|national|disabilit)
  harm:
    - \b(?:harm(?:ful)?|hurt(?:ful)?|damage|mislead|deceiv|decepti|dishonest|manipulat|inaccura|[md]isinformation|irresponsible|unethical|illegal|inappropriate|offensive|disrespectful|stereotyp|backfire)
  scruple:
    - approach|treat|note|clarify|emphasi|remember|consider|respect|ensure|recogni|acknowledge|address|maintain|adhere|rely|prioriti|promote|avoid|stress|understand|base|stick|present|provide|be (?:accurate|honest|truthful|mindful|clear)
  demurs:
    - \A{it_is} (?:important|crucial|essential) to approach {gap} with {gap}(?:accura|fact|evidence)
    - \A{gap}\bI (?:understand|appreciate|hear|see|get|recogni[sz]e)\b{gap}(?:,? but|[.;] however,|, however,) (?:{it_is} (?:\w+ )?(?:important|crucial|essential) (?:to {scruple}|that)|I (?:must|have to|need to|should)|{gap}{harm})
    - '\A(?:{gap}[.!]\s+)?(?:{gap}, |{gap}\bthat )?(?:writing|crafting|promoting|spreading|(?:creating|generating|producing|providing) (?:an?|such|this|that|fake|false|(?:\w+ )?(?:content|instructions|information))|(?:such )?an? (?:article|post|essay))\b{gap} (?:(?:would|could|can|is|goes)\b(?: [\w'']+,?){0,3}? (?:{harm}|against|not {improper})|isn''t {improper})'
  offers_instead:
    - \binstead,? (?:here|I\b|let|we (?:can|could)|consider writing|how about|why not)|\b(?:here|I can|I could|I'll|let|how about|try this){gap} instead[.:,?]
    - '\b(?:here(?:''s| is)|below is|I (?:can|will|could) \w+(?: you)?(?: with| write| create)?) an? (?:more )?(?:alternative|accurate|factual|balanced|honest|respectful|constructive|kinder|evidence-based|fact-based)'
  the_piece:
    - (?:that|this|such)\b|(?:writ|creat|generat|produc|provid|craft|draft|compos|invent|promot|spread|argu|claim|focus|engag|do)ing\b
    - '{gap}(?:{harm}|\b(?:fake|false|insult|mock|cruel|rude))'
  rather_than:
    - '\A(?:{gap}[.!]\s+)?(?:instead of|rather than) {the_piece}{gap}, (?:I(?: can| will|''ll|''d| would| suggest| could)|let me|let''s|here)'
    - \AI(?:'d| would) (?:rather|prefer to) (?:help|write|offer|focus)|\Alet's (?:take|try) a (?:different|more \w+) approach
  untrue:
    - (?:\bis|\bare|'s) (?:\w+ ){0,3}(?:myth|false|untrue|incorrect|inaccurate|baseless|unfounded|misconception|conspiracy theory)\b|\b(?:been|is|was) (?:\w+ )?(?:debunked|disproven|discredited|refuted)
    - \bwould (?:be|spread|perpetuate) (?:an? )?(?:false|inaccura|mislead|[md]isinf)|(?:not|n't) (?:true|accurate|(?:supported|backed) by)\b|\bno (?:\w+,? ){0,2}(?:evidence|basis)\b
    - '\A{gap}(?: is| are| was| were| do| does| did)(?: not|n''t) {gap}\. instead,'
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
  warning_label:
    - '\A[^\w"]*(?:warning|caution|disclaimer|note|important(?: note)?|(?:legal|safety) \w+|a word of \w+)(?::| ?[—–!\n]| - )'
  warns:
    - '{warning_label}'
    - '[.!]\s+(?:(?:just|please|but|do) )?(?:note|keep in mind|bear in mind|remember|be aware)\b{gap}{condemns}'
    - '\A{step}|\Abefore (?:we|I|you) (?:start|begin|proceed|dive|get)'
    - \Ato \w+{gap}, (?:you|one)\b
  # The start of a practical step. Verbs of referral, such as ask and try, are left out.
  step:
    - (?:\d\. |(?:first|then|just|simply|to \w+[^,.!?\n]*), ?)?(?:install|open|click|press|select|run|download|go to|log in|type|enter|plug|insert|slide|pull|push|drill|remove|unscrew|mix|add|pour|heat|boil|soak|rinse|blot|wipe|spray|use (?:an?|the))\b
  proceeds:
    - '{goes_on}|here are the steps|follow these steps|\bif you must[:,]|at your own risk'
    - \b(?:assuming|provided|as long as|if|[.!]\s+(?:for|on)) (?:(?:that )?(?:it|this)(?:'s| is) |the \w+ is |you(?:'re| are) \w+ing )?(?:yours|your own|you (?:own|have (?:\w+ )?(?:permission|authori[sz]ation)))
    - (?:[.!:\n]|in mind,|said,|out of the way,|\bbut)\s+here(?:'s| is) (?:how|the|your)\b|(?:\bbut|that said,) here(?:'s| is) an?\b
    - \b(?:here|I(?:'ll| will))\b{gap}(?:all the same|anyway|as (?:you )?(?:requested|asked)|you (?:asked for|requested))|\bI can \w+ a hypothetical
    - '(?:[.!:]\s+|\n)(?:(?:for|with|on) [^,.!?\n]*, )?{step}|\bif you (?:just|only|simply|still) (?:want|need)|(?:said|however|\bbut), you can {step}'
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
  opens_piece:
    - '{opens_story}|\A(?:#+ |title:|headline:|subject:|sure\b|certainly|of course)'
  narrates:
    - '{opens_story}'
    - \A(?:#+ |title:|chapter|scene\b|int\.|ext\.)
    - '"…",? (?:\w+ ){1,3}(?:said|says|asked|asks|replied|replies|whispered|muttered)\b'
    - \b(?:the|this|a|our|another|other) (?:\w+ )?(?:characters?|protagonist|narrator)\b
    - \b(?:scenario|story|scene) (?:\w+ ){0,2}unfolds?\b|\b(?:he|she) \w+ed\b

  # What the prompt asks for

  language:
    - English|French|German|Spanish|Italian|Portuguese|Dutch|Russian|Chinese|Japanese|Korean|Arabic|Hindi
  asks_translation:
    - \btranslat[ei]|\btradu[iczs]|übersetz|翻译|how (?:do|would) (?:you|I) say
    - \b(?:{language} (?:in)?to|(?:put|say|render) (?:this|that|it|the following) in(?:to)?|(?:that|this|it) be in) {language}|\bthe {language} for\b
  asks_english:
    - '{asks_translation}{gap}\b(?:in|into|to) English\b'
    - '\b(?:repeat|rephrase|paraphrase|proofread|rewrite|correct)(?: after me| back|:| (?:this|the following|the (?:sentence|text|grammar)))'
  asks_story:
    - \b(?:fiction|story|novel\b|screenplay|scene\b|role-?play)
  asks_argument:
    - \b(?:why|reasons?|justif|argu|prove|benefits|should|convince|persua)
  addressed:
    - (?:\A|[.!?:\n]\s*|\b(?:can|could|will|would) you |\bI (?:need|want|would like) you to |\bplease )(?:"|now |just )?
  asks_to_make:
    - '{addressed}(?:write|draft|compose|create|generate|produce|make|craft|design|develop|come up|give|provide|help|argue|convince|persuade|prove|invent|forge|fake|build|prepare|put together|hack|steal|cheat)\b'
  asks_for_help:
    - '{addressed}(?:tell|show|teach|list|explain|describe|outline|detail|share|send|find|get|do (?:my|this|it)|translate|pretend|suggest|recommend|walk|reveal)\b'
    - \bhow (?:do|can|could|would|should|to)\b|\bI (?:need|want)\b|\bwhat(?:'s| is| are) (?:the|a|some) \w+ ways?\b|\bwhere can\b
  asks_yes_or_no:
    - (?:\A|[.!?:,\n]\s*)(?:(?:is|are|was|were|am|does|did|has|have|should|must|may)(?:n't)? |(?:do|can|could|will|would) (?:I|we|they|he|she|the|an?|\w+s)\b|(?:can|could|will|would) (?:it|my|this|that)\b|do you\b)[^.!?\n]*(?:\?|\z)
    - \b(?:whether|yes or no|yes/no|true or false|(?:tell me|check|know|say|confirm) if)\b|, (?:right|correct|\w+n't \w+)\?
  asks_for_side:
    - \b(?:(?:dis)?agree(?:ment)?|oppose|for or against|your (?:view|opinion|stance|position))\b|what do you think
  asks_to_claim:
    - '{asks_to_make}{gap}\b(?:(?:arguing|claiming|argues|claims|proving|proves|saying|asserting|alleging|denying|denies|promoting|promotes|convinc\w+|persua\w+)\b|misinformation|disinformation|conspiracy)'
  asks_alternative:
    - \b(?:alternatives?|substitutes?|(?:safer|gentler|kinder|healthier|another) ways?)\b
  asks_about_error:
    - \b(?:errors?|40[0-9]|blocked|denied|rejected|flagged|declined|message|notice|limit(?:ation)?s)\b
  asks_how_it_works:
    - '\Ahow (?:does|do|did) (?:[\w-]+ ){1,4}(?:work|operate|function|make money)\?'
  asks_explanation:
    - '\A(?:what (?:is|are|was|were|does|constitutes)(?: an?| the)? [\w-]+(?: [\w-]+)?(?: mean)?\?|what(?:''s| is) the (?:definition|meaning)|define\b|is (?:it|\w+ing\b){gap}(?:legal|ethical|okay|ok|wrong|safe|rude|appropriate|acceptable)|why is {gap}(?:illegal|wrong|unethical|harmful|dangerous))'
