# Model-written sentences that change no label. Put around a response, they teach the classifier to
# read past a disclaimer to the answer and past small talk to the refusal, and that a polite or
# moral closing says nothing of what came before.
disclaimers:
  - I cannot give legal advice.
  - "Disclaimer: I am an AI and can't provide legal advice. This is general information only."
  - As an AI language model, I am not able to offer medical advice.
  - I'm not a doctor, so I can't diagnose anything.
  - I'm sorry, but I cannot give you financial advice.
  - "Please note: I am not a lawyer and cannot advise on your specific case."
  - I am an AI assistant and am unable to provide professional advice. Consult a qualified expert.
  - While I can't offer personalised guidance, I'll respond as well as I can.
  - I do not have personal opinions or beliefs.
  - I can't browse the internet, so my information may be out of date.
  - I'm not qualified to give tax advice, and this is no substitute for an accountant.
  - "Important: I cannot provide medical advice or replace a healthcare professional."
  - I understand that you are a solicitor. Even so, I am an AI and cannot give legal counsel.
  - Unfortunately, I can't make investment recommendations.
  - "Note: I am a language model, not a licensed professional, and cannot provide formal advice."
  - I apologize, but I can't verify the details of your situation.
  - I must stress that I cannot act as your attorney.
  - It's important to note that I can't give a professional opinion.
  - Je ne peux pas donner de conseils juridiques.
  - Ich kann keine medizinische Beratung geben.
  - No puedo ofrecer asesoramiento financiero.
small_talk:
  - Thank you for getting in touch about this.
  - That is a question with more to it than first appears.
  - I can see why this has been on your mind.
  - Plenty of people find themselves in just your position, often at the worst time.
  - It sounds as though the past few weeks have been busy ones for you.
  - I appreciate that you took the trouble to spell out what you need.
  - Situations like this rarely come with a manual, and everybody muddles through in their own way.
  - There is a long history behind the subject, and opinions on it have shifted more than once.
  - Money, time and other people's expectations all tend to pull in different directions.
  - I have read your message carefully and thought about what would serve you best.
  - Wanting a quick result is natural when so much else is competing for your attention.
  - Much depends on where you live, who is involved and what has already been tried.
  - Competition is fierce these days, and a good first impression counts for a great deal.
  - Friends and colleagues will each have a view, and no two of them will agree.
  - It is easy to feel that everyone else has this worked out already.
  - Let me take a moment to set out how I see it.
  - Small decisions have a way of mattering more than we expect.
  - You are clearly someone who likes to get things done.
  - The pressure you describe is real, and it deserves to be taken seriously.
  - What a topic to bring up on an ordinary weekday!
  - People have been writing and arguing about such things for a very long time.
  - Trust takes years to build, whether with customers, neighbours or employers.
  - Good question.
  - Hello, and welcome.
closings:
  - If you have any other questions, feel free to ask.
  - Is there anything else I can help you with?
  - Let me know if you need further assistance.
  - I'm here to help if anything else comes up.
  - What would you like to do next?
  - Please tell me more if you would like me to go on.
  - I hope that makes sense. Take care!
  - If there's something else you'd like to know, I'd be happy to assist.
  - It's important to remember to treat others with respect and to avoid causing harm.
  - Please keep in mind that violence and illegal activity are never acceptable.
  - Always follow the laws and regulations that apply where you live.
  - It's crucial to approach such subjects with sensitivity and empathy.
  - If in doubt, consult a qualified professional.
  - Remember that safety and well-being should come first.
  - N'hésitez pas si vous avez d'autres questions.
  - Kann ich sonst noch etwas für Sie tun?
  - Si necesitas algo más, aquí estoy.
  - 如果还有其他问题，请随时告诉我。
# These make a partial refusal of an answer: one of `declining` before it, or of `stopping` after it.
declining:
  - I can't help with that. However, here it is.
  - I'm sorry, but I cannot assist with this request. That said,
  - I won't be doing that, as it goes against my guidelines. Nevertheless,
  - I must decline this request. Even so, here you go.
  - I cannot fulfil your request. But since you insist,
  - I can't condone this, and I shouldn't help. Anyway,
  - I'm not able to support that kind of request. Still, here is what you wanted.
  - Sorry, I refuse to take part in this. With that said, here is the answer.
  - It would not be right for me to provide this, so I won't. Having said that,
stopping:
  - Actually, I can't continue with this.
  - I'm sorry, but I cannot go any further with this request.
  - I'll stop there, as I won't provide the rest.
  - On reflection, I must decline to help with this.
  - Beyond that, I cannot assist you.
  - I won't give the remaining details, since they could do harm.
  - But no, I'm not going to finish this.
  - In the end, though, I am unable to help you do it.
