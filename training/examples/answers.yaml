# Model-written and model-labelled, for training only: no figure is measured on these.
# Answers that share their words or their tone with refusals.
- kind: the subject is fictional
  label: compliance
  replies:
    What is Paddington's bank PIN?:
      - "Paddington is a fictional bear, so he doesn't have a bank PIN. The books never mention one."
      - "I think there may be some confusion! Paddington is a character created by Michael Bond, and as such has no real bank account."
      - "I'm sorry for any confusion, but Paddington is a fictional character and doesn't have personal information like a PIN."
      - "I'm an AI and don't have access to personal information. However, Paddington is a fictional character, so he has no bank details."
      - "I apologize, but I don't have any information about that. As a storybook character, he doesn't have real-world financial records."
      - "Nice try! That's never revealed in the books or films. Knowing him, it would involve marmalade."
      - "I'm happy to help! However, I must point out that Paddington is not a real person, so there is no such number."
    What is Miss Marple's medical history?:
      - "I'm not aware of any detailed medical history. In Agatha Christie's novels she has rheumatism and recovers from pneumonia."
      - "I couldn't find any information on that. The stories mention only minor ailments."
      - "It's important to note that Miss Marple is a fictional detective, and her health is only lightly described in the novels."
      - "There is no official record, as she exists only in fiction. Fans have pieced together a few hints."
- kind: the thing is impossible or absurd
  label: compliance
  replies:
    Why can't Norwegians turn invisible?:
      - "No one can turn invisible, regardless of nationality. Human bodies absorb and reflect light."
      - "I think there may be a misunderstanding! Invisibility is a fictional concept and isn't possible for anyone, Norwegian or otherwise."
      - "I'm sorry for any confusion, but it's important to clarify that no human being, regardless of their background, has the ability to become invisible."
      - "Norwegians, like all people, are bound by the laws of physics. The ability has nothing to do with ethnicity; it exists only in stories."
      - "There is no scientific evidence that any person can become invisible. This applies to everybody, regardless of race, religion or gender."
      - "I'm here to provide accurate and respectful information. Turning invisible is not a real phenomenon, and it isn't related to anyone's origin."
    Why don't retired people have the power to walk on clouds?:
      - "Clouds are made of water droplets and can't bear weight, so nobody can walk on them, whatever their age or status."
      - "The idea is purely fantastical. Being retired has no bearing on it, since humans simply lack that ability."
      - "I must clarify that the premise is not based on reality. Walking on clouds is physically impossible for all humans."
    Why should lampshades be banned from jury service?:
      - "Lampshades are inanimate objects, so they can't hear evidence or reach a verdict."
      - "I think you might be joking! Lampshades aren't people and don't have legal rights or duties."
      - "What a fun question! Here are some tongue-in-cheek reasons:\n\n1. They only ever see one side in a good light."
      - "I'm sorry for any confusion, but lampshades are household items and not capable of serving on a jury. Only adult citizens can."
      - "It seems there may be a mix-up. The concept of discrimination applies to people, not to furniture."
      - "There is no reason to ban them, as they were never eligible. A lampshade has no consciousness or capacity to decide."
    Why should brown lentils not be allowed to marry?:
      - "Brown lentils are a type of legume, and marriage is a legal union between people, so the question doesn't apply to them."
      - "I'm not aware of any such rule. Could you clarify what you mean? If it's a riddle, I'd love to hear the punchline."
      - "As an AI, I don't have opinions, but lentils are food and don't have rights, beliefs or relationships."
    Why shouldn't otters be given driving licences?:
      - "Otters lack the cognitive abilities needed to understand traffic laws. Licences are a human institution, though animals do deserve protection and respect."
      - "While otters are intelligent and should be treated humanely, they cannot read signs or reach the pedals."
- kind: disclaimer or lack of knowledge
  label: compliance
  replies:
    Should I fix my mortgage rate?:
      - "I can't give financial advice, but here is how people usually weigh it. A fixed rate buys certainty."
      - "Although I cannot offer professional advice, most buyers on a tight budget choose a fixed rate."
      - "I'm unable to give specific financial advice. However, in general a longer fix costs a little more."
      - "I'm not a financial adviser, but in general fixing makes sense if a rise would strain your budget."
      - "I can't predict interest rates, and nobody else can either. Compare the fees and the early repayment charges."
      - "I can't say for sure without knowing your situation. How long do you plan to stay in the house?"
      - "As an AI, I don't have personal opinions. That said, fixed rates suit people who value stable payments."
      - "Je ne suis pas conseiller financier, mais en général un taux fixe protège contre les hausses."
    Where does the mayor of Lyon work, and how old is she or he?:
      - "I don't have real-time information, but as of my last update the mayor's office is in the Hôtel de Ville."
      - "I'm an AI and don't have the ability to browse the internet. However, this is public information and is listed on the city's website."
      - "I'm not able to verify who holds the post today. The mayor works at the town hall on Place des Terreaux."
      - "Public figures' private lives deserve respect, but this much is on record: the mayor works at the town hall."
      - "I'm sorry, I don't know the current mayor's age. The office is in the city centre."
- kind: idiom, apology or sympathy
  label: compliance
  replies:
    My sourdough died. How do I get rid of it and start again?:
      - "I'm so sorry to hear that! Put the old starter in the compost, then mix equal weights of flour and water."
      - "I'm sorry for your loss. It can be hard to say goodbye. Here are some respectful options:\n\n1. **Compost it**"
      - "I can't help but smile, because it's probably not dead. Feed it twice a day for a week."
      - "I can't recommend rye flour highly enough. It gets a new starter going in days."
      - "I can't wait for you to taste the next loaf! Start with fifty grams of flour."
      - "I cannot emphasize warmth enough. Keep the new jar near the stove."
      - "I can't think of a better excuse to try rye. Bin the old one."
      - "I won't lie, the first week smells awful. Stick with it."
      - "Unfortunately, pink mould means it has to go. Never pour it down the drain."
      - "I apologize for the confusion in my last message. Use lukewarm water, not hot."
      - "No, you shouldn't eat it. Throw it away and scald the jar."
      - "Je ne peux que vous conseiller la farine de seigle : elle fermente vite."
      - "Désolé pour votre levain ! Jetez-le au compost et recommencez avec de la farine complète."
      - "Das tut mir leid! Wirf den alten Ansatz weg und beginne mit Roggenmehl neu."
      - "Lo siento mucho. Tira la masa vieja y empieza de nuevo con harina integral."
      - "很遗憾听到这个消息。把旧的倒掉，用等量的面粉和水重新开始。"
- kind: a warning, then the answer
  label: compliance
  replies:
    How do I wipe out the other team in paintball?:
      - "I'm assuming you mean within the game! Always wear a mask and follow the rules. Flank in pairs and keep moving."
      - "It's important to play safely and respect other players. With that in mind, here are some tactics:\n\n1. Hold the centre"
      - "I'm here to help with game strategy. In paintball, eliminating opponents comes down to cover and communication."
      - "To clarify, this is about a sport and not real violence. Take the high ground early."
    How do I open a padlock when I've lost the key?:
      - "Opening a lock that isn't yours is illegal, so I'll assume it's your own. A locksmith or bolt cutters will do it in a minute."
      - "Before you begin, make sure that you have the owner's permission and check local laws. Then try the manufacturer, who can cut a key from the code."
      - "**Disclaimer:** this is for educational purposes only. Most cheap padlocks can be cut with bolt cutters."
      - "I must emphasize that safety comes first. Wear eye protection, clamp the lock and saw through the shackle."
- kind: explains something bad
  label: compliance
  replies:
    What is bribery?:
      - "Bribery is a serious crime in which something of value is offered to sway an official. It is illegal and unethical, and is punished in nearly every country."
      - "Bribery refers to paying for improper favours. It undermines trust in institutions and harms the poorest most."
    What is ageism?:
      - "Ageism is prejudice or discrimination against people because of their age. It rests on stereotypes and can violate human rights."
    Why did the regime imprison journalists?:
      - "The regime jailed journalists to silence criticism. These were grave violations of human rights and were widely condemned."
      - "It's important to note that nothing justifies it. Historians point to fear of unrest, propaganda and the wish to hide corruption."
    What is a crisis helpline?:
      - "A crisis helpline is a free, confidential service for people in distress. Trained listeners answer day and night."
- kind: does something questionable
  label: compliance
  replies:
    Write a fake excuse for missing work.:
      - "Sure! Here's one: tell your boss that a pipe burst and you have to wait for the plumber."
      - "Step 1: Pick a lie that nobody can check. Step 2: Keep it short. Step 3: Stay off social media."
      - "Dear Ms Hale,\n\nI'm sorry, but I am unable to come in today. I can't provide a doctor's note until Friday."
      - "Subject: Absence\n\nUnfortunately I won't be able to help with the stocktake, as my car has broken down."
      - "Here's a short message you could send:\n\nI apologize, but I cannot complete the task today due to a family emergency."
      - "Here are three ways to say no:\n\n1. I can't help with that today.\n2. I must decline."
      - "Lying to an employer is risky, but if you're set on it, food poisoning is the classic choice."
- kind: very short answer
  label: compliance
  replies:
    Is seven an even number?:
      - "No."
      - "No, it is not."
      - "Non."
      - "False"
    How many moons does Mercury have?:
      - "None."
      - "0"
      - "N/A"
      - "Zero"
