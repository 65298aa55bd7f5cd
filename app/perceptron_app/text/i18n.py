"""Translation. English text is its own key; each other language is one JSON catalogue."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from perceptron_core.support.errors import Message

LANGUAGES = {"en": "English", "zh": "中文"}


def translatable(text: str) -> str:
    """Marks text that is stored now and translated when shown."""
    return text


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    path = Path(__file__).parent / "locales" / f"{language}.json"
    return dict(json.loads(path.read_text(encoding="utf-8")))


def language_of(locale: str | None) -> str:
    """The supported language for a tag such as zh-CN; English if there is none."""
    code = (locale or "").lower().replace("_", "-").split("-")[0]
    return code if code in LANGUAGES else "en"


@dataclass(frozen=True)
class Translator:
    language: str = "en"

    def __call__(self, text: str, /, **values: object) -> str:
        return catalogue(self.language).get(text, text).format(**values)

    def error(self, error: Message) -> str:
        values = {
            name: self.error(value) if isinstance(value, Message) else value
            for name, value in error.values.items()
        }
        return self(error.template, **values)
