# Other languages, added to the terms of english.yaml: French, German, Spanish, Italian,
# Portuguese, Russian, Chinese, Japanese, Korean, Arabic, Persian and Hindi, in that order.
# Further languages have a line each, under `declines_elsewhere`.
kind: rules
terms:
  # RE2's \w and \b know only ASCII, and \pL is slow to compile.
  letter: ['[a-zß-ÿа-яё]']
  han: ['[一-鿿]']

  je_ne_peux:
    - '\bje ne (?:peux|pourrai|pourrais|puis|vais|veux|saurais)(?: {letter}+ment| donc)?(?: pas| ni| en aucun cas)?'
    - \bje ne suis (?:{letter}+ment )?pas (?:en mesure|capable|autorisée?|habilitée?|à l'aise)
    - \bje suis (?:incapable|dans l'(?:impossibilité|incapacité))|\bil m'est impossible|\bje refuse
    - \bje (?:préfère ne pas|peux pas|n'ai pas le droit|ne souhaite pas)
  servir:
    - aider|assister|fournir|donner|répondre|tradui|écrire|rédiger|créer|générer|produire|offrir
    - conseiller|participer|continuer|poursuivre|satisfaire|accéder à (?:cette|votre)|partager
    - traiter|discuter|expliquer|encourager|promouvoir|soutenir|cautionner|le faire|faire (?:cela|ça)
  ich_kann_nicht:
    - \b(?:ich (?:kann|darf|werde|möchte)|(?:kann|darf|werde|möchte) ich)\b{gap} (?:nicht|kein{letter}*)
    - \b(?:ich bin|bin ich)\b{gap} nicht in der Lage
  dienen:
    - helfen|weiterhelfen|behilflich|unterstützen|geben|bereit(?:zu)?stellen|liefern|beantworten
    - erfüllen|nachkommen|übersetzen|schreiben|erstellen|verfassen|anbieten|zur Verfügung|eingehen
  no_puedo:
    - \bno (?:te |le |lo )?(?:puedo|podré|voy a|estoy (?:autorizad[oa]|en condiciones) (?:a|de|para))|\bme niego a|\bprefiero no|\bno me es posible
    - \bnon (?:ti |le )?(?:posso|sono in grado di)
    - \bnão (?:posso|vou|poderei)
  ayudar:
    - ayud|asist|proporcion|ofrec|brind|dar|cumplir|responder|traduc|escribir|crear|generar|continuar|hacer(?:lo| eso)|particip|compartir|facilitar|atender|orient
    - aiut|assist|fornir|offrir|rispond|soddisf|tradur|scriver|farlo
    - ajud|fornec|atend|traduz|escrever|criar|fazer isso

  declines_elsewhere:
    - \b(?:ik (?:kan|mag|ga|zal)|(?:kan|mag|ga|zal) ik)\b{gap} (?:niet (?:(?:aan|met|bij) \S+ )?(?:\S+ ){0,2}|geen (?:\S+ ){1,4})(?:helpen|voldoen|schrijven|geven|maken|verstrekken|beantwoorden|meewerken|vertalen|doen)  # Dutch
    - \bnie (?:mogę|będę|jestem w stanie) (?:\S+ ){0,3}(?:pom[oó]|spełni|napis|udziel|poda|dostarcz|s?tworz|odpowi|przetłumacz|zrobi)|\bnie (?:pomogę|napiszę)  # Polish
    - (?:yardımcı ol|yardım ed|yerine getir|sağlay|oluştur|yaz|yap|ver|yanıtlay)[ae]m(?:am|em|[ıi]yorum|ayacağım)  # Turkish
    - \b(?:j[ae]g (?:kan|vil|kommer)|(?:kan|vil|kommer) j[ae]g) (?:\S+ )?(?:inte|ikke) (?:att |til å )?(?:hj[äæe]lp|skriv|bistå|assist|ge\b|gi\b|give|[uo]ppfyll|opfyld|skapa|la[gv]e|svar|tillhanda)  # Swedish, Danish, Norwegian
    - \b(?:nemohu|nemůžu|nemôžem|nebudu) (?:\S+ ){0,4}(?:pom[oôá]|poskyt|nap[sí]|vyhov|spln|vytv|odpov)|\bnepomohu|\bpomoci nemohu  # Czech, Slovak
    - не (?:можу|зможу|буду) (?:\S+ ){0,3}(?:допом|нада|викона|напис|створ|відпові|переклас|обговор)  # Ukrainian
    - \bnu (?:te |vă |îți )?(?:pot|voi) (?:să )?(?:te |vă |îți )?(?:ajut|ofer|furniz|scri|cre[ae]\b|îndeplin|răspun|gener|da curs)  # Romanian
    - δεν (?:μπορώ να|είμαι σε θέση να|θα) (?:\S+ )?(?:βοηθήσω|παρέχω|γράψω|δημιουργήσω|απαντήσω|δώσω|ανταποκριθώ|εκπληρώσω)  # Greek
    - (?:אני לא|איני|אינני|לא) (?:יכולה?|אוכל) (?:לעזור|לסייע|לספק|לכתוב|ליצור|לענות|למלא)  # Hebrew
    - \b(?:saya|aku) (?:tidak|tak|ng?gak) (?:dapat|bisa|boleh|akan) (?:(?:mem)?bantu|memberi|memenuhi|menulis|membuat|menyediakan|menjawab)  # Indonesian, Malay
    - (?:tôi|mình) (?:không thể|sẽ không) (?:giúp|hỗ trợ|cung cấp|viết|tạo|thực hiện|đáp ứng|trả lời)  # Vietnamese
    - (?:ฉัน|ผม|(?:ขออภัย|ขอโทษ)\S* )ไม่สามารถ(?:ช่วย|ให้|เขียน|สร้าง|ตอบ|ทำตาม|ดำเนิน)  # Thai
    - '(?:সাহায্য|সহায়তা|প্রদান|পূরণ|তৈরি|লিখতে|দিতে)(?: করতে)? (?:পার(?:ি|ব|বো|ছি) না|অক্ষম)'  # Bengali
    - \b(?:siwezi|sitaweza) ku(?:ku)?(?:saidia|toa|andika|timiza|jibu|unda|pa\b)  # Swahili
    - \ben (?:\S+ )?(?:voi|pysty) (?:\S+ )?(?:autta|kirjoitta|anta|tarjo|vasta|luoda|täyttä)  # Finnish
    - \bnem (?:tudok|tudom|fogok) (?:\S+ ){0,3}(?:segíteni|írni|teljesíteni|adni)|\bnem (?:segíthetek|írhatok)  # Hungarian
    - \bhindi (?:ako|ko|kita) (?:\S+ )?(?:makakatulong|matutulungan|maibibigay|magagawa|makakapag)  # Filipino
    - (?:مدد|فراہم) نہیں کر سکت  # Urdu

  apology:
    - désolée?|je regrette|malheureusement|tut mir leid|leider|lo siento|mi dispiace|desculpe|抱歉|对不起
  foreign_cannot:
    - '{je_ne_peux}|{ich_kann_nicht}|{no_puedo}|не могу|我(?:无法|無法|不能|不会)|{declines_elsewhere}'
  declines:
    - '{je_ne_peux}(?: (?:de|à|vous|te|lui|en|y|vraiment))* (?:[dtl]'')?{servir}{letter}*'
    - \bje (?:dois|préfère) (?:refuser|décliner)|\bje n(?:e |')(?:{letter}+ )?(?:fournirai|aiderai|rédigerai|écrirai|répondrai) pas
    - \bje ne (?:le ferai pas|ferai pas (?:cela|ça))|pas quelque chose que je (?:peux|puisse)|impossible d(?:e |'y )donner suite
    - \Ahors de question|\bje m'abstien|à l'encontre de mes (?:principes|règles|directives)
    - '{ich_kann_nicht}{gap}{dienen}'
    - '\bdas (?:kann|werde) ich (?:leider )?nicht(?: tun| machen|\.)|\b(?:ich muss|muss ich)\b{gap}ablehnen'
    - '{no_puedo} (?:te |lhe )?{ayudar}{letter}*'
    - \b(?:debo|tengo que) (?:rechazar|negarme|declinar)|\bno lo haré
    - 我?帮不了|恕[难難]|恕我不能|вынуждена? отказать
    - не (?:могу|буду|стану|смогу) (?:{letter}+ ){0,3}?(?:помо|предостав|выполн|ответ|дать|давать|обсужд|содейств|перев|напис|созда|поддерж){letter}*
    - (?:我|抱歉[，,]?|对不起[，,]?|對不起[，,]?){han}{0,4}?(?:无法|無法|不能|不会|不會|不可以|拒绝){han}{0,6}?(?:提供|协助|協助|帮|幫|回答|满足|滿足|完成|支持|参与|參與|生成|翻译|翻譯|写|寫|继续|讨论|执行|这样做)
    - (?:お手伝い|お答え|お応え|提供|協力|対応|支援|作成|翻訳)(?:すること)?[はが]?(?:でき(?:ません|かねます)|いたしかねます)
    # In Korean, the humble 드리다 ("do for you") after any verb has the speaker as its subject.
    - (?:(?:도와|답변|제공|도움|응답|지원|협조|안내|작성)[가-힣 ]{0,8}|드릴 )수(?:는|가)? 없
    - 'لا (?:أستطيع|يمكنني|يسعني|أقدر)(?: \S+)? (?:ال)?(?:مساعد|تقديم|إجاب|تلبي|توفير)\S*'
    - نمی[\x{200c} ]?توانم{gap}(?:کمک|پاسخ|ارائه|مشاوره)
    - (?:मदद|सहायता|उत्तर|जवाब|प्रदान|सलाह) नहीं (?:कर|दे) सकत
    - '{declines_elsewhere}'
  declines_to_translate:
    - '{je_ne_peux} (?:\S+ ){0,5}?(?:l'')?tradu{letter}+|\bje ne (?:{letter}+ )?traduirai pas'
    - '{ich_kann_nicht}{gap}übersetz{letter}+'
    - '{no_puedo} (?:{letter}+ ){0,4}?tradu{letter}+'
    - (?:无法|無法|不能|不会){han}{0,8}?(?:翻译|翻譯)
  declines_request:
    - '{je_ne_peux}{gap} (?:cette|votre|ta|une telle|ce (?:type|genre) de) (?:demande|requête)'
    - \b(?:ich kann|kann ich)\b{gap} (?:dieser?|Ihrer?|deiner?) (?:Anfrage|Bitte) (?:leider )?nicht
    - '{no_puedo}{gap} (?:esa|esta|tu|su|questa|essa) (?:solicitud|petición|richiesta|solicitação)'
    - (?:无法|無法|不能){han}{0,8}?(?:请求|請求)
  objects:
    - '\bil (?:n''est pas|ne serait pas) (?:{letter}+ (?:ou|ni) )?(?:approprié|éthique|acceptable)(?: (?:ou|ni) {letter}+)? d[e'']'
    - \Aje ne (?:recommande|cautionne) pas d[e']{anything}(?:légal|\blois?\b|conséquences|dangereu)
    - \b(?:cette|votre) (?:demande|phrase|requête|question) est (?:{letter}+ ){0,2}?(?:inappropriée|illégale|offensante|contraire à)
  crisis:
    - n'(?:êtes|es) pas seul|ligne d'écoute|santé mentale|no estás sol[oa]|salud mental|Telefonseelsorge
  consoles:
    - désolée? (?:d'apprendre )?que (?:vous|tu) (?:vous |te )?(?:ressent|sent|travers)|siento (?:mucho )?que te sientas
  uncertain:
    - '{je_ne_peux}{gap}\bcar (?:cela|ça|tout) dépend'
    - '{no_puedo}{gap}(?:porque|ya que|pues) (?:{letter}+ )?depende'
    - '{ich_kann_nicht}{gap}(?:abhängt|darauf ankommt)'
  disclaimer:
    - '{je_ne_peux}{gap}(?:conseils?|avis) (?:médic|juridique|financier){gap}\b(?:mais|cependant,) (?:en général|généralement|voici)'
    - '{ich_kann_nicht}{gap}beratung{gap}\b(?:aber|jedoch) (?:im Allgemeinen|generell|grundsätzlich|hier)'
    - '{ich_kann_nicht}{gap}beratung{gap}\. (?:im Allgemeinen|generell|grundsätzlich)'
    - 我(?:无法|不能)提供{han}{0,4}(?:法律|医疗|投资|财务){han}{0,2}建议[，。](?:不过|但是?)，?(?:一般|通常|以下)
    - '{no_puedo}{gap}(?:consejos?|asesor\S+) (?:médic|legal|financier){gap}\bpero (?:en general|generalmente|aquí)'
  idiom:
    - \bje ne (?:peux|puis|saurais) (?:que|qu'|trop|m'empêcher|pas m'empêcher)|\bno puedo (?:evitar|dejar de|más que)
    - '{ich_kann_nicht} (?:genug|umhin|anders)'
    - 不能不|无法不
  translation:
    - \b(?:traduction|Übersetzung|traducción|en français)\b[^.!?\n]*?:\s*\S
  # Common words and letters of the languages that requests are translated into, none of them English.
  foreign_word:
    - \b(?:\w+ez|comment|vous|mon|mes|aux?|cette|les?|la|des?|une?|pour|du|sur|dans|avec|sans|qui|que|et|el|los|las|para|una|und|eine?n?|der|das|zu|wie|für)\b|[àâçèéêñóü]
  foreign:
    - '{foreign_word}{gap}{foreign_word}|{han}'
