"""Finds links to the lab in text, however they were pasted, quoted or wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import parse_qsl

_LONGEST_BESIDE = 200
# A link ends at a space, a quote, a bracket, a separator, or a comma before the next link.
_WORD = re.compile(r"(?:[^\s\"<>;|()\[\]，。；）“”,]|,(?!https?://))++")
_LINK_START = re.compile(r"https?://|file://|(?:^|(?<=[,'?]))\??\w+=")
_OUR_KEY = re.compile(r"\b(?:lens|exercise|answers|preset|points)=")
_WRAPPED = re.compile(r"[?&](?:url|q|u)=http")  # as mail services rewrite a link
_ESCAPED_AMPERSAND = re.compile(r"&(?:amp;|#0*38;|#x0*26;)+", re.IGNORECASE)
_KEYS_WITH_COMMAS = ("answers", "start", "picks")
_AFTER_VALUE = re.compile(r"[^\w%+.-]|\.(?!\w)")
_MARKUP = re.compile(r'<[^<>]*>|[",;|]')


def queries_in(text: str) -> list[str]:
    """The query of each different link. A link that is shown cut short counts as the whole one."""
    queries = dict.fromkeys(query for _, _, query in _links(_unescaped(text)))
    for shorter, longer in pairwise(sorted(queries)):
        if longer.startswith(shorter) and not _is_another_number(shorter, longer):
            del queries[shorter]
    return list(queries)


def text_beside_links(text: str) -> str:
    """What is left without the links and markup. It may say who sent them."""
    text = _unescaped(text)
    pieces, done = [], 0
    for start, end, _ in _links(text):
        pieces.append(text[done:start])
        done = end
    rest = _MARKUP.sub(" ", " ".join([*pieces, text[done:]]))
    return " ".join(rest.split(maxsplit=_LONGEST_BESIDE))[:_LONGEST_BESIDE].strip()


def _unescaped(text: str) -> str:
    """Some course pages escape a link twice. Not html.unescape, which reads &para… as ¶…"""
    return _ESCAPED_AMPERSAND.sub("&", text)


def _is_another_number(shorter: str, longer: str) -> bool:
    """As exercise=12 is not the whole of exercise=1."""
    return longer.removeprefix(shorter).isdigit()


def _links(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each link starts and ends, and its query."""
    if "=" not in text:
        return
    for word in _WORD.finditer(text):
        start = _LINK_START.search(word[0])
        if not start:
            continue
        link = address = _without_tail(word[0][start.start() :])
        if _WRAPPED.search(address):
            values = (value for _, value in parse_qsl(address.partition("?")[2]))
            address = next((value for value in values if value.startswith("http")), "")
        query = address.split("?", 1)[-1]
        if _OUR_KEY.search(query):
            at = word.start() + start.start()
            yield at, at + len(link), query


def _without_tail(link: str) -> str:
    """A full stop or the next cell may follow a link with no space between."""
    head, equals, last_value = link.partition("#")[0].rpartition("=")
    if head.endswith(_KEYS_WITH_COMMAS):
        return head + equals + last_value.rstrip(".,!?:'`*")
    return head + equals + _AFTER_VALUE.split(last_value)[0]
