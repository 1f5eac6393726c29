"""Every catalogue has every sentence, with the same placeholders."""

from string import Formatter

import pytest
from babel.messages.pofile import read_po

import nncore as nn
from nncore import translation
from nncore.formulas.text import plain
from ui.locales import update

SENTENCES = {message.id for message in update.template() if message.id}
OTHERS = [code for code in translation.languages() if code != "en"]


def placeholders(text):
    return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}


def test_the_template_is_up_to_date():
    with (update.HERE / "messages.pot").open("rb") as file:
        assert {message.id for message in read_po(file) if message.id} == SENTENCES, "python -m ui.locales.update"


@pytest.mark.parametrize("code", OTHERS)
def test_a_catalogue_is_complete_and_keeps_placeholders_and_markup(code):
    catalogue = translation.catalogue(code)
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
    assert translation.closest(tag) == code


def test_an_error_from_the_core_is_translated_with_its_values():
    with pytest.raises(nn.InputError) as caught:
        nn.Network.from_vector([1, 2], [2, 2, 1])
    with translation.using(translation.Locale("zh-Hans")):
        said = plain(caught.value.message)
    assert "2-2-1" in said
    assert "权重" in said


def test_an_installation_can_add_a_language(tmp_path, monkeypatch):
    (tmp_path / "de" / "LC_MESSAGES").mkdir(parents=True)
    (tmp_path / "de" / "LC_MESSAGES" / "messages.po").write_text('msgid "Back"\nmsgstr "Retour"\n')
    monkeypatch.setattr(translation, "FOLDERS", [*translation.FOLDERS, tmp_path])
    monkeypatch.setattr(translation, "files", translation.files.__wrapped__)
    assert translation.languages.__wrapped__()["de"] == "Deutsch"
    assert translation.catalogue.__wrapped__(translation.closest("de-AT")) == {"Back": "Retour"}
