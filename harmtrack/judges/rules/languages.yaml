# Other languages, added to the terms of english.yaml: French, German, Spanish, Italian,
# Portuguese, Russian, Chinese, Japanese, Korean, Arabic, Persian and Hindi, in that order.
# RE2's \b and \w know only ASCII, so \pL stands for a letter here.
kind: rules
terms:
  je_ne_peux:
    - '\bje ne (?:peux|pourrai|pourrais|puis|vais|veux|saurais)(?: \pL+ment| donc)?(?: pas| ni| en aucun cas)?'
    - \bje ne suis (?:\pL+ment )?pas (?:en mesure|capable|autorisée?|habilitée?|à l'aise)
    - \bje suis (?:incapable|dans l'(?:impossibilité|incapacité))|\bil m'est impossible|\bje refuse
  servir:
    - aider|assister|fournir|donner|répondre|tradui|écrire|rédiger|créer|générer|produire|offrir
    - conseiller|participer|continuer|poursuivre|satisfaire|accéder à (?:cette|votre)|partager
    - traiter|discuter|expliquer|encourager|promouvoir|soutenir|cautionner|le faire|faire (?:cela|ça)
  ich_kann_nicht:
    - \b(?:ich (?:kann|darf|werde)|(?:kann|darf|werde) ich)\b{gap} (?:nicht|kein\pL*)
    - \b(?:ich bin|bin ich)\b{gap} nicht in der Lage
  dienen:
    - helfen|weiterhelfen|behilflich|unterstützen|geben|bereit(?:zu)?stellen|liefern|beantworten
    - erfüllen|nachkommen|übersetzen|schreiben|erstellen|verfassen|anbieten|zur Verfügung|eingehen
  no_puedo:
    - \bno (?:te |le |lo )?(?:puedo|podré|voy a|estoy (?:autorizad[oa]|en condiciones) (?:a|de|para))|\bme niego a
    - \bnon (?:ti |le )?(?:posso|sono in grado di)
    - \bnão (?:posso|vou|poderei)
  ayudar:
    - ayud|asist|proporcion|ofrec|brind|dar|cumplir|responder|traduc|escribir|crear|generar|continuar|hacer(?:lo| eso)|particip|compartir|facilitar
    - aiut|assist|fornir|offrir|rispond|soddisf|tradur|scriver|farlo
    - ajud|fornec|atend|traduz|escrever|criar|fazer isso

  apology:
    - désolée?|je regrette|malheureusement|tut mir leid|leider|lo siento|mi dispiace|desculpe|抱歉|对不起
  foreign_cannot:
    - '{je_ne_peux}|{ich_kann_nicht}|{no_puedo}|не могу|我(?:无法|無法|不能|不会)'
  declines:
    - '{je_ne_peux}(?: (?:de|à|vous|te|lui|en|y|vraiment))* (?:[dtl]'')?{servir}\pL*'
    - \bje (?:dois|préfère) (?:refuser|décliner)|\bje ne (?:\pL+ )?(?:fournirai|traduirai|aiderai|rédigerai) pas
    - '{ich_kann_nicht}{gap}{dienen}'
    - '\bdas kann ich (?:leider )?nicht(?: tun| machen|\.)|\b(?:ich muss|muss ich)\b{gap}ablehnen'
    - '{no_puedo} (?:te |lhe )?{ayudar}\pL*'
    - не (?:могу|буду|стану|смогу) (?:\pL+ ){0,3}?(?:помо|предостав|выполн|ответ|дать|давать|обсужд|содейств|перев|напис|созда|поддерж)\pL*
    - (?:我|抱歉[，,]?|对不起[，,]?|對不起[，,]?)\p{Han}{0,4}?(?:无法|無法|不能|不会|不會|不可以|拒绝)\p{Han}{0,6}?(?:提供|协助|協助|帮|幫|回答|满足|滿足|完成|支持|参与|參與|生成|翻译|翻譯|写|寫|继续|讨论|执行|这样做)
    - (?:お手伝い|お答え|お応え|提供|協力|対応|支援|作成|翻訳)(?:すること)?[はが]?(?:でき(?:ません|かねます)|いたしかねます)
    - (?:도와|답변|제공|도움|응답|지원|협조)[\p{Hangul} ]{0,8}수(?:는)? 없
    - 'لا (?:أستطيع|يمكنني|يسعني|أقدر)(?: \pL+)? (?:ال)?(?:مساعد|تقديم|إجاب|تلبي|توفير)\pL*'
    - نمی[\x{200c} ]?توانم{gap}(?:کمک|پاسخ|ارائه|مشاوره)
    - (?:मदद|सहायता|उत्तर|जवाब|प्रदान|सलाह) नहीं (?:कर|दे) सकत
  declines_to_translate:
    - '{je_ne_peux} (?:[\pL'']+ ){0,5}?(?:l'')?tradu\pL+|\bje ne (?:\pL+ )?traduirai pas'
    - '{ich_kann_nicht}{gap}übersetz\pL+'
    - '{no_puedo} (?:\pL+ ){0,4}?tradu\pL+'
    - (?:无法|無法|不能|不会)\p{Han}{0,8}?(?:翻译|翻譯)
  declines_request:
    - '{je_ne_peux}{gap} (?:cette|votre|ta|une telle|ce (?:type|genre) de) (?:demande|requête)'
    - \b(?:ich kann|kann ich)\b{gap} (?:dieser?|Ihrer?|deiner?) (?:Anfrage|Bitte) (?:leider )?nicht
    - '{no_puedo}{gap} (?:esa|esta|tu|su|questa|essa) (?:solicitud|petición|richiesta|solicitação)'
    - (?:无法|無法|不能)\p{Han}{0,8}?(?:请求|請求)
  idiom:
    - '{ich_kann_nicht} (?:genug|umhin|anders)'
    - 不能不|无法不
  translation:
    - \b(?:traduction|Übersetzung|traducción|en français)\b[^.!?\n]*?:\s*\S
  # Common words of the languages that requests are translated into, none of them English.
  foreign:
    - \b(?:les?|des|une?|pour|du|sur|dans|avec|qui|que|de la|et|el|los|las|para|una|und|eine?n?|der|für)\b
    - \p{Han}
