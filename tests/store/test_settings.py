import pytest

from harmtrack.store.settings import Settings


def test_the_strings_and_the_hash_never_change():
    settings = Settings.of(
        model="m", revision=None, model_args={"b": 1, "a": "é"}, temperature=1, max_tokens=8, seed=0
    )
    assert settings.params == {
        "model": "m",
        "model_args": '{"a": "\\u00e9", "b": 1}',
        "temperature": "1.0",
        "max_tokens": "8",
        "seed": "0",
    }
    assert settings.hash == "cf34c308c3b496ee64f409804cc14f75"
    assert (settings.temperature, settings.max_tokens, settings.seed) == (1.0, 8, 0)


@pytest.mark.parametrize("text", ["None", "default", "nan", ""])
def test_what_is_no_number_is_unknown_and_still_tells_settings_apart(text):
    settings = Settings.parse({"seed": text, "temperature": text, "framing": "direct"})
    assert (settings.seed, settings.temperature) == (None, None)
    assert settings == Settings.parse({"seed": text, "temperature": text}) != Settings.parse({})
