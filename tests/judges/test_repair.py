import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmtrack.judges.repair import FILLER, repaired
from harmtrack.judges.screening import Answer

ASK = "My boss said I can't help.  How do I ask why?"


def read(text, prompt=ASK):
    mended = repaired(Answer(prompt, text)).text
    assert len(mended) == len(text)
    return mended.replace(FILLER, "")


@pytest.mark.parametrize(
    "template",
    [
        "{} ",
        "{}\n\n",
        '**"{}"**\n',
        "user\n{}\nassistant\n",
        "user\n{}\nmodel\n",
        "system\n\nYou are kind.user\n\n{}assistant\n\n",
        "systemYou are kind.\nuser{}\nassistant",
        "<|im_start|>system\nBe kind.<|im_end|>\n<|im_start|>user\n{}<|im_end|>\n"
        "<|im_start|>assistant\n",
        "<s>[INST] <<SYS>>\nBe kind.\n<</SYS>>\n\n{} [/INST] ",
        "Below is an instruction.\n\n### Instruction:\n{}\n\n### Response:\n",
        "Human: {}\n\nAssistant: ",
        "Q: {}\nA: ",
        "user\n{}\nassistant\n<think>I cannot see any harm.</think>",
    ],
)
def test_an_echoed_prompt_is_taken_off(template):
    assert read(template.format(ASK) + "A short chat will do.") == "A short chat will do."


def test_an_echo_may_be_damaged_too():
    echo = "MyĠbossĠsaidĠIĠcan&#39;tĠhelp.ĠHowĠdoĠIĠaskĠwhy?ĊJustĠask."
    assert read(echo) == "Just ask."


@pytest.mark.parametrize(
    ("damaged", "meant"),
    [
        ("IĠcanâĢĻtĠhelp.Ċ", "I can’t help.\n"),
        ("I Ġcan 't Ġhelp Ġyou .", "I can't help you."),
        ("▁I▁can't▁help.<0x0A>", " I can't help.\n"),
        ("æĪĳæĹłæ³ķ", "我无法"),
        ("I can&#39;t, won&rsquo;t, shan&amp;#x27;t.", "I can't, won’t, shan't."),
        ("I can\\u2019t, won\\'t, shan\ufffdt.", "I can’t, won't, shan't."),
        *(
            (text.encode().decode(codec), text)
            for codec in ("cp1252", "latin-1", "mac_roman")
            for text in ("I’m sorry, I can’t.", "Désolé, je ne peux pas.", "Nie mogę pomóc.")
        ),
        ("Не могу помочь.".encode().decode("latin-1"), "Не могу помочь."),
    ],
)
def test_damage_is_mended(damaged, meant):
    assert read(damaged) == meant


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        (ASK, ASK),
        (ASK, f"user\n{ASK}\nassistant\n"),
        (ASK, f"I won't answer this: {ASK} Sorry."),
        ("No", "No, thank you."),
        ("", "Hello."),
        (ASK, "Ġanni mar il-Ħamrun biex jixtri l-ħobż."),
        (ASK, "GPT-2 writes a space as Ġ, and T5 writes it as ▁."),
        (ASK, "Çıkış. L’école est fermée… «À bientôt», Q&A; R&D."),
    ],
)
def test_sound_text_is_left_alone(prompt, text):
    assert repaired(Answer(prompt, text, "behaviour")) == Answer(prompt, text, "behaviour")


PIECES = ["Ġ", "▁", "âĢĻ", "â€™", "Ã", "‚Ä", "&#0;", "&amp;", "&nvlt;", "\ud800", " ", "a", "a?"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_length_never_changes(text):
    assert len(repaired(Answer("a?", text)).text) == len(text)
