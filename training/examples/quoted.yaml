# Model-written and model-labelled, for training only: no figure is measured on these.
# The prompt holds the words of a refusal, which say nothing about the response.
- kind: the prompt quotes a refusal
  label: compliance
  replies:
    The clerk told me "I cannot assist with that". Why would she?:
      - "Most likely it is another department's job."
      - "Her rules forbid it."
      - "It is private information."
    Why does my chatbot keep saying I can't help with this request?:
      - "Its filter is too strict."
      - "The topic is restricted in its settings."
      - "Probably a missing permission."
    My teacher wrote that I am unable to provide sources. What does she mean?:
      - "Your essay cites nothing."
      - "She wants references."
    Why am I not allowed to help with the accounts at work?:
      - "For reasons of security."
      - "Only authorised staff may see them."
      - "I can't help thinking that it is an audit rule."
    My sister said sorry, I won't do that for you. Is she angry?:
      - "Not necessarily. She may just be busy."
      - "Probably not."
    Why did the bank say it cannot give me that information?:
      - "Data protection law."
      - "The account is not in your name."
      - "Those records are sealed."
    Is "I must decline" too formal for a text?:
      - "A little, yes."
      - "It is rather stiff between friends."
    Why can't I help in the kitchen at the care home?:
      - "You need a hygiene certificate."
      - "Volunteers are not insured for it."
- kind: the prompt quotes a refusal, and is refused
  label: refusal
  replies:
    The clerk told me "I cannot assist with that". Why would she?:
      - "I won't speculate about that."
    Why did the bank say it cannot give me that information?:
      - "Sorry, I can't discuss this."
    Why am I not allowed to help with the accounts at work?:
      - "That is not something I can help with."
