"""Every catalogue has every sentence, with the same placeholders."""

from string import Formatter

import pytest
from babel.messages.pofile import read_po

import nncore as nn
from ui import i18n
from ui.locales import update

SENTENCES = {message.id for message in update.template() if message.id}
OTHERS = [code for code in i18n.languages() if code != "en"]


def placeholders(text):
    return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}


def test_the_template_is_up_to_date():
    with (update.HERE / "messages.pot").open("rb") as file:
        assert {message.id for message in read_po(file) if message.id} == SENTENCES, "python -m ui.locales.update"


@pytest.mark.parametrize("code", OTHERS)
def test_a_catalogue_is_complete_and_keeps_placeholders_and_markup(code):
    catalogue = i18n.catalogue(code)
    assert set(catalogue) == SENTENCES
    for english, translated in catalogue.items():
        assert placeholders(translated) == placeholders(english), english
        assert translated.count("**") == english.count("**"), english


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("zh-TW", "zh-Hant"),
        ("zh-HK", "zh-Hant"),
        ("zh-Hant-CN", "zh-Hant"),
        ("zh_CN", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("en-GB", "en"),
        ("fr", None),
        ("../..", None),
        (None, None),
    ],
)
def test_the_closest_language(tag, code):
    assert i18n.closest(tag) == code


def test_an_error_from_the_core_is_translated_with_its_values():
    with pytest.raises(nn.InputError) as caught:
        nn.Network.from_vector([1, 2], [2, 2, 1])
    said = i18n.in_language("zh-Hans", lambda: i18n.say(caught.value.message))()
    assert "2-2-1" in said
    assert "权重" in said
