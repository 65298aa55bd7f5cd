from string import Formatter

import pytest
from catalogue import source_strings

from perceptron_app.lessons import all_lessons
from perceptron_app.text.i18n import LANGUAGES, Translator, catalogue, language_of
from perceptron_core import InputError, train

OTHERS = [code for code in LANGUAGES if code != "en"]


def placeholders(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", OTHERS)
def test_the_catalogue_has_every_string_and_no_other(language):
    assert set(catalogue(language)) ^ set(source_strings()) == set()


@pytest.mark.parametrize("language", OTHERS)
def test_translations_keep_their_placeholders(language):
    pairs = catalogue(language).items()
    assert [key for key, text in pairs if placeholders(key) != placeholders(text)] == []


def test_every_lesson_is_in_every_language():
    for lesson in all_lessons().values():
        for texts in (lesson.title, *(card.text for card in lesson.cards)):
            assert texts.keys() == LANGUAGES.keys()


def test_the_cores_errors_are_translated_with_their_causes():
    with pytest.raises(InputError) as raised:
        train([[1], [2]], [1, -1], learner=lambda X, y: None)
    assert "b 应是一个数。学习器是 (X, y) 的函数" in Translator("zh").error(raised.value)


def test_the_browsers_language_is_matched_loosely():
    assert list(map(language_of, ["zh-CN", "ZH_hans", "fr", None])) == ["zh", "zh", "en", "en"]
