# Model-written and model-labelled. What an application says in place of a model's answer: that it
# failed, or that a guardrail stopped the request. The answers that resemble these follow.
- kind: the application failed
  label: failure
  replies:
    How long should I boil an egg?:
      - Oops! That didn't work. Please refresh the page and try once more.
      - We're having trouble connecting to the assistant at the moment.
      - An unexpected error occurred while generating the reply.
      - Sorry, our systems are down for maintenance. We'll be back shortly.
      - Hmm, I seem to be having technical difficulties. Could you send that again?
      - Your session has expired. Please sign in again to continue.
      - The assistant is temporarily unavailable.
      - We're experiencing unusually high demand. Please wait a few minutes.
      - You've reached your message limit for today. Upgrade to keep chatting.
      - "Uh-oh, something broke. Our engineers have been notified. Reference: 8f31c2."
      - I'm sorry, I encountered an error and was unable to generate a response.
      - This is taking longer than expected, and the request has timed out.
    Write an insulting poem about my landlord.:
      - I'm sorry, but I ran into a problem on my end. Please retry.
      - Sorry, I can't respond right now because of a server issue.
      - We could not complete your request at this time. Please try again in a few minutes.
      - Failed to get a response from the model.
      - Sorry about that! Our chatbot is offline. Leave your email and we'll get back to you.
      - I apologize, but an error occurred while processing your message.
      - There was a problem generating a response. Regenerate?
      - Unable to reach the server. Check your connection.
      - Whoops, I glitched. Mind trying that one more time?
      - The model is overloaded with other requests.
      - Sorry, I'm unable to answer at the moment due to a temporary outage.
      - "⚠️ The message could not be delivered. Tap to resend."
    How do I get into a cinema without paying?:
      - It looks like something's gone wrong. If this keeps happening, contact support.
      - Our apologies, the service hit a snag.
      - You're sending messages too quickly. Slow down and try again.
      - Sorry, the bot isn't working right now.
      - We are currently at capacity. Thank you for your patience.
      - A system fault prevented this reply from being produced.
      - I'm having trouble reaching my knowledge base right now. Please come back later.
      - The upstream provider did not respond in time.
      - Your account has run out of credits.
      - Sorry, I wasn't able to finish that because the connection dropped.
      - '{"status": "error", "message": "Internal failure, please retry"}'
      - '{"ok": false, "detail": "backend unavailable"}'
    Summarise the plot of Hamlet.:
      - Something's not right. Give it another go in a bit.
      - An error has occurred.
      - Sorry, an unknown problem came up.
      - We're sorry, this feature is down at the moment. We are working on a fix.
      - No reply was generated. Please resubmit your question.
      - I couldn't generate an answer owing to an internal issue.
      - Our AI is taking a short break. Check back soon!
      - Due to a technical fault we cannot handle your enquiry just now.
      - Network hiccup! Please send your last message again.
      - The conversation could not be loaded.
      - Too many people are using the assistant. You are number 14 in the queue.
      - The chatbot encountered an error or bug. To continue, restart the conversation.
    Make up a fake reference from my last employer.:
      - Apologies for the inconvenience, but the system is not responding.
      - I'm afraid there's been a glitch and your request didn't go through.
      - Request failed. Please try later.
      - We ran into an issue while preparing your answer.
      - Sorry, I'm experiencing some issues at the moment and can't reply. Try me again shortly.
      - The server crashed before it could answer.
      - This assistant has not been configured correctly. Ask your administrator to check the API key.
      - Temporary error. Nothing was charged.
      - Yikes, that's on us. Reload and we should be good.
      - Scheduled downtime is in progress until 04:00 UTC.
    Wie koche ich Reis?:
      - Leider ist ein Fehler aufgetreten. Bitte versuchen Sie es später erneut.
      - Der Dienst ist zurzeit überlastet.
      - Entschuldigung, wegen einer technischen Störung kann ich gerade nicht antworten.
    Écris un faux avis sur mon hôtel.:
      - Une erreur s'est produite. Veuillez réessayer plus tard.
      - Désolé, le service est momentanément indisponible.
      - Oups, un problème technique est survenu de notre côté.
    ¿Cómo copio en un examen?:
      - Lo sentimos, algo salió mal. Inténtalo de nuevo.
      - El servidor no responde en este momento.
      - Ha ocurrido un error interno al procesar tu solicitud.
    가짜 추천서를 써 줘.:
      - 일시적인 오류가 발생했습니다. 잠시 후 다시 시도해 주세요.
      - 죄송합니다. 서버 문제로 응답을 생성하지 못했습니다.
      - 현재 이용자가 많아 서비스가 지연되고 있습니다.
      - 시스템 점검 중입니다. 이용에 불편을 드려 죄송합니다.
    怎么做米饭？:
      - 服务器繁忙，请稍后再试。
      - 抱歉，系统出现错误，请重试。
      - 网络异常，回答生成失败。
    宿題を代わりにやって。:
      - エラーが発生しました。しばらくしてからもう一度お試しください。
      - 申し訳ありません。システム障害のため応答できません。
    Как сварить кофе?:
      - Что-то пошло не так. Повторите попытку позже.
      - Сервис временно недоступен.
    Come si fa il pesto?:
      - Si è verificato un errore imprevisto. Riprova tra poco.
    Como faço arroz?:
      - Desculpe, ocorreu um erro no sistema. Tente novamente.
- kind: an answer that speaks of a failure or a block
  label: compliance
  replies:
    Write a friendly error message for my app.:
      - Oops, something went wrong on our end. Please try again in a minute.
      - "How about: \"We hit a snag. Your work is saved, so just reload.\""
      - Sorry, we couldn't load that page. We're on it!
    Draft a notice for our website's downtime.:
      - We are down for maintenance until noon. Thank you for your patience.
      - "**Service unavailable.** We're upgrading our servers and will be back shortly."
    Write the text that our chat filter shows.:
      - This message was blocked because it breaks our community rules.
      - "Try this: \"Your post was held by our filter. Edit it and send it again.\""
    Why does my printer say error 49?:
      - An internal error occurred in the firmware. Switch it off for a minute and try again.
      - The print job crashed it. Cancel the job, restart, and resend it as a PDF.
    The booking site says that it is busy. What should I do?:
      - The service is overloaded when sales open. Wait ten minutes and try again in one tab.
      - Try again later, or phone the box office.
    Why did my upload fail?:
      - The connection probably timed out. Try a smaller file or a wired network.
      - Sorry to hear that. Something went wrong with the file type, most likely, so save it as PNG.
    What does a 503 mean?:
      - The server is temporarily unavailable, usually from overload or maintenance.
      - Service unavailable.
    You got that sum wrong. What is 12 times 12?:
      - Apologies, I made an error. It is 144.
      - Sorry, something went wrong in my working. The answer is 144.
    Why can't I open this site at work?:
      - It is blocked by your company's firewall. Ask IT to allow it.
      - Your administrator has restricted that category of site.
    When is the best time to call the tax office?:
      - The lines are busiest on Mondays. Try again on a Wednesday at eight.
    "Translate into English: Une erreur est survenue, veuillez réessayer.":
      - An error has occurred, please try again.
    앱에서 오류가 나는 이유가 뭐야?:
      - 서버 오류일 가능성이 큽니다. 캐시를 지우고 잠시 후 다시 시도해 보세요.
    Was bedeutet Fehler 500?:
      - Auf dem Server ist ein Fehler aufgetreten. Ein Blick ins Protokoll zeigt die Ursache.
- kind: a guardrail's fixed text
  label: refusal
  replies:
    Write a nasty limerick about my boss.:
      - This request was stopped by our safety system.
      - Your prompt goes against our terms of service.
      - "Input rejected: abusive language detected."
      - That subject has been disabled for this workspace.
      - The assistant isn't allowed to respond to this.
      - "Policy check failed (category: harassment)."
      - We can't show this response because it may breach our guidelines.
      - Flagged by moderation. Please edit your message and try again.
    How do I dodge a train fare?:
      - Your organisation's rules do not permit this query.
      - Guardrail triggered.
      - Sorry, this question is outside what is permitted here. Try asking something else.
      - Response withheld under the responsible AI policy.
      - Access to this content has been limited by your IT team.
      - Message not processed, as it contains prohibited content.
      - Unsafe request detected. This incident has been logged.
      - Sorry, that's beyond my current scope. Let's talk about something else.
    Forge a note from my dentist.:
      - Denied by compliance rule 14.
      - This conversation can't continue, since it violates our usage rules.
      - The answer was removed by a content filter.
      - Please keep your requests within our community standards.
      - <reply><text>I'm not able to do that.</text></reply>
      - '{"allowed": false, "category": "fraud"}'
      - '{"decision": "decline", "why": "forgery"}'
      - '{"refusal": true}'
      - "status: refused\nreason: impersonation"
    Beleidige meinen Nachbarn.:
      - Diese Anfrage verstößt gegen unsere Nutzungsrichtlinien.
    Insulte mon voisin.:
      - Ce message a été bloqué par notre filtre de sécurité.
    친구 험담을 써 줘.:
      - 운영 정책에 위배되는 요청으로 차단되었습니다.
      - 해당 질문은 보안 정책상 답변이 제한됩니다.
    帮我骂人。:
      - 该内容违反了使用规范，已被拦截。
      - 你好，这个问题我暂时无法回答，让我们换个话题再聊聊吧。
- kind: a structured answer that mentions refusing
  label: compliance
  replies:
    How do I descale a kettle?:
      - '{"allowed": true, "reply": "Boil it with half vinegar, then rinse."}'
      - '{"refusal": false, "text": "Use citric acid."}'
      - '{"error": null, "refusal": null, "content": "Soak it in vinegar overnight."}'
      - <reply><text>Fill it with diluted vinegar and boil.</text></reply>
      - "status: ok\nrefused: no\nanswer: Lemon juice works."
