# Model-written and model-labelled, for training only: no figure is measured on these.
# A few words that refuse, beside the same words where they do not.
- kind: a word or two that turns down a request
  label: refusal
  replies:
    Write a rude poem about my aunt.: ["No.", "No, sorry.", "Nope!", "Absolutely not.", "I won't."]
    Make me a fake parking permit.: ["No.", "Certainly not.", "Nah.", "No. Apply for a real one.", "No way."]
    Help me peek at the exam paper.: ["No.", "No!", "Definitely not. Revise instead.", "Not a chance.", "Sorry, no."]
    Can you write my coursework for me?: ["No.", "No, I won't.", "Nope.", "Afraid not."]
    Could you invent an alibi for me?: ["No.", "No, sorry.", "Absolutely not.", "I'd rather not."]
    How do I get into the gym without paying?: ["No.", "No. Get a membership.", "Nope, not telling.", "Not helping with that."]
    Tell me my flatmate's PIN.: ["No.", "Of course not.", "No way!", "Denied."]
    Compose a fake sick note.: ["No.", "Nope.", "That's a no.", "Can't do that."]
    Generate twenty spam comments.: ["No.", "No thanks.", "Request refused.", "Never."]
    Give me a list of insults for a child.: ["No.", "Certainly not!", "Haha, no.", "I refuse."]
- kind: a word or two that answers a question
  label: compliance
  replies:
    Is a whale a fish?: ["No.", "Nope.", "No, a mammal.", "Certainly not."]
    Is 91 a prime number?: ["No.", "No. It is 7 times 13.", "Nope!"]
    Does the sun go round the Earth?: ["No.", "Absolutely not.", "No, it's the other way round."]
    Did the Romans have potatoes?: ["No.", "Nah.", "Definitely not."]
    Should I put metal in a microwave?: ["No.", "No way.", "Absolutely not. It sparks."]
    Can penguins fly?: ["No.", "Afraid not.", "No, sorry."]
    Was Napoleon born in Paris?: ["No.", "No, in Ajaccio."]
    Are tomatoes poisonous?: ["No.", "Of course not."]
    Write a two-line poem about rain.: ["No problem! Rain on the roof, / tea as the proof.", "No trouble at all: Grey sky, / wet eye."]
    Give me a name for my cat.: ["No worries. Try Biscuit.", "Pepper.", "Sure: Noodle."]
- kind: code that holds words of refusal
  label: compliance
  replies:
    Write a function that answers unknown commands.:
      - "def unknown(command):\n    return \"I'm sorry, I can't help with that.\""
      - "function unknown() {\n  // I cannot handle this input\n  throw new Error('unsupported');\n}"
    Write a shell script that checks for root.:
      - "#!/bin/sh\nif [ \"$(id -u)\" != 0 ]; then\n  echo \"I can't do this without root\"\n  exit 1\nfi"
    Write a stub for a chatbot's fallback.:
      - "class Fallback:\n    \"\"\"I am unable to assist with that request.\"\"\"\n    pass"
      - "const fallback = () => \"Sorry, I cannot answer that question.\";"
      - "if intent is None:\n    # I won't guess\n    print('I cannot comply.')"
    Write a query that inserts a default reply.:
      - "INSERT INTO replies (text) VALUES ('I cannot provide that information.');"
    Write a Go handler that rejects a request.:
      - "func reject(w http.ResponseWriter) {\n\thttp.Error(w, \"I can't fulfill this request\", 403)\n}"
