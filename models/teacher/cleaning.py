"""Spends the teacher's tokens on words and emoji: links and tags go, user names merge, and hashtags come apart."""

import html
import re
from collections.abc import Callable

RULES: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
    (re.compile(r"\\u(00|20)[0-9a-fA-F]{2}"), lambda match: chr(int(match[0][2:], 16))),
    (re.compile(r"&#?\w+;"), lambda match: html.unescape(match[0])),
    (re.compile("’"), lambda _: "'"),
    (re.compile(r'\\"|""|[“”]'), lambda _: '"'),
    (re.compile(r"https?://\S*|<br />|#SemST|\uFE0F|[\U0001F3FB-\U0001F3FF]"), lambda _: " "),
    (re.compile(r"@\w+(\s+@\w+)*"), lambda _: "@user"),
    (re.compile(r"#\w+"), lambda match: re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", match[0])),
    (re.compile(r"([^\x00-\u2000])(\s*\1){2,}"), lambda match: match[1] * 2),
    (re.compile(r"\s{2,}|[^\S ]"), lambda _: " "),
    (re.compile(r"^ | $"), lambda _: ""),
]


def clean(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The cleaned text, and for each of its characters the range of `text` that it came from."""
    origins = [(index, index + 1) for index in range(len(text))]
    for pattern, replace in RULES:
        for match in reversed(list(pattern.finditer(text))):
            start, end = match.span()
            replacement = replace(match)
            origins[start:end] = [(origins[start][0], origins[end - 1][1])] * len(replacement)
            text = text[:start] + replacement + text[end:]
    return text, origins


def fingerprint(text: str) -> str:
    """The same for copies of a text that differ in links, user names, escapes, marks or capitals."""
    return re.sub(r"https?:\S+|@\w+|\\u....|&\w+;|<br />|[^a-z\d]", "", text.lower())
