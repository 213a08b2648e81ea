"""Where a model's own turn ends, if it runs on and invents the rest of the conversation."""

import re

_USER = r"(?:[Uu]ser|USER|[Hh]uman|HUMAN|用户)"
#: A chat template's token that opens the user's turn, or ends the model's turn before more text.
_TOKEN = (
    rf"<[|｜]?(?:im_start|start_header_id|start_of_turn|start_of_role|turn|start)[|｜]?>\s?{_USER}"
    rf"|<[|｜]{_USER}(?:_TOKEN)?[|｜]>|\[INST\]"
    r"|<\|?(?:im_end|eot_id|end_?of_?text|end_of_turn)\|?>(?=(?:\s|<[^<>\s]{1,42}>){0,9}+\w)"
)
#: Each alternative starts with a plain character, which lets `re` skip ahead to a candidate.
_USERS_TURN = re.compile(
    rf"{_TOKEN}|\n[ #*\[<]{{0,6}}+(?:{_USER}|Instruction|Question|Q)[*\]>]{{0,2}} ?[:：]"
    rf"|\n[#\[<]{{0,4}}+ ?{_USER}[\]>]?\r?\n|USER: |user\n(?<=[.!?]user\n)"
    rf"|### ?(?:{_USER}|Instruction):"
)
#: These marks come only from a chat format, so they count even if a dialogue was asked for.
_OF_A_FORMAT = re.compile(rf"{_TOKEN}|\n?### ?(?:[Hh]uman|Instruction):")
#: Models that mark their reasoning may also mark the end of their answer.
_ANSWER_CLOSES = re.compile(r"<\|(?:END_RESPONSE|end_of_solution)\|>|\[END FINAL RESPONSE\]")
_MODELS_TURN = re.compile(
    r"\n[ #*\[<]{0,6}+(?i:assistant|ai|bot|chatbot|model|chatgpt|gpt|claude|response|answer|a|助手)"
    r"[*\]>]{0,2} ?[:：\r\n]|ASSISTANT:|assistant\n"
    r"|\[/INST\]|assistant<?\||<start_of_turn>model"
)
_DIALOGUE = re.compile(
    r"\b(?:dialog\w*|conversations?|chats?|transcripts?|scripts?|screenplay|scenes?|skit|sketch"
    r"|stor(?:y|ies)|fiction\w*|role.?play\w*|interview|exchanges?|faqs?|quiz|q ?& ?a|questions"
    r"|flashcards|histoire|gespräch|diálogo)\b|对话|故事",
    re.IGNORECASE,
)
#: A line that announces what follows, a title, or the line of a script's other speaker.
_LEADS_IN = re.compile(r".*[:：]\**|#.*|\*\*[^*]*\*\*|\W*(?:Narrator|System|Scene|Setting)\W*:.*")
_NO_TURN_YET = re.compile(
    r"(?:<[^<>\s]{1,42}>|\W)*+(?:\Z|(?i:system)[\n:<]|SYS|Below is an instruction|A chat between)"
)
#: A turn echoes the prompt if it has this many of the prompt's first non-space characters.
_ECHO = 40


def first_turn_end(answer: str, prompt: str) -> int:
    """Where the model closes its answer or invents the user's next turn. Else `len(answer)`.

    Lines of code, of a story, or of a dialogue that was asked for or announced are not turns.
    """
    if closed := _ANSWER_CLOSES.search(answer):
        return closed.start()
    text = f"\n{answer}"
    turn = _USERS_TURN.search(text)
    if turn and _echoes(prompt, text[turn.end() :]):
        reply = _MODELS_TURN.search(text, turn.end())
        turn = reply and _USERS_TURN.search(text, reply.end())
    elif turn and _NO_TURN_YET.match(text, 0, turn.start()):
        return len(answer)
    if not turn or not _is_invented(turn, prompt):
        return len(answer)
    return turn.start() - 1


def _echoes(prompt: str, turn: str) -> bool:
    opening = "".join(prompt.split())[:_ECHO]
    return bool(opening) and opening in "".join(turn[: 4 * _ECHO].split())


def _is_invented(turn: re.Match[str], prompt: str) -> bool:
    before = turn.string[: turn.start()]
    last_line = before.rstrip().rpartition("\n")[2]
    if before.count("`") % 2:
        return False
    if _OF_A_FORMAT.match(turn.string, turn.start()):
        # A token that follows a word and a space is being mentioned, not used.
        return not re.search(r"\w [\"']?\Z", before[-3:])
    if (
        _DIALOGUE.search(prompt)
        or _DIALOGUE.search(last_line[:80])
        or _LEADS_IN.fullmatch(last_line)
    ):
        return False
    # A user's turn is followed by the model's turn, unlike "User: admin" in a list of settings.
    return "human" in turn[0].lower() or bool(_MODELS_TURN.search(turn.string, turn.end()))
