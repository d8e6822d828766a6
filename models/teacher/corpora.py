"""The texts that the teacher learns from and labels, with every test and development text left out."""

import gzip
import html
import os
import re
from pathlib import Path

DATA = Path(os.environ.get("SENTIWASM_DATA", "../shared/data"))
LABELS = ["positive", "neutral", "negative"]

HELD_OUT = [
    "messages/semeval2013/test*.tsv",
    "messages/semeval2014/*.tsv",
    "messages/semeval2017/test.tsv",
    "messages/goemotions/test.tsv",
    "messages/goemotions/dev.tsv",
    "messages/semeval2016/devtest.tsv",
    "evaluation-only/*.tsv",
]

# Each source gets a bias of its own, because the sets draw "neutral" differently.
# The number is the most rows taken from the source.
SOURCES: dict[str, tuple[list[str], int]] = {
    "semeval2013": (["semeval2013/train", "semeval2013/dev", "semeval2015/train", "semeval2015/test"], 15000),
    "semeval2016": (["semeval2016/train", "semeval2016/dev"], 5000),
    "semeval2016-test": (["semeval2016/test"], 21000),
    "goemotions": (["goemotions/train"], 6000),
    "dynasent": (["dynasent/yelp", "dynasent/adversarial"], 4400),
    "vader": (["vader/tweets", "vader/amazon"], 3000),
}


def read_labelled(path: Path) -> list[tuple[str, int]]:
    rows = [line.split("\t", 2) for line in path.read_text("utf-8").split("\n")[1:] if line]
    return [(text, LABELS.index(label)) for _, label, text in rows]


def read_lines(path: Path) -> list[str]:
    return [line for line in gzip.decompress(path.read_bytes()).decode("utf-8").split("\n") if line]


def clean(text: str) -> str:
    """Spends the teacher's tokens on words: links, user names and emoji go, and hashtags come apart."""
    text = html.unescape(re.sub(r"\\u(00..|20..)", lambda match: chr(int(match[1], 16)), text))
    text = text.replace("’", "'").replace('\\"', '"').replace('""', '"')
    text = re.sub(r"https?://\S*|[\U0001F000-\U0001FFFF\u2600-\u27BF\uFE0F\u200D]", " ", text)
    text = re.sub(r"(@\w+\s*)+", "@user ", text)
    text = re.sub(r"#\w+", lambda match: re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", match[0]), text)
    return " ".join(text.split())


def fingerprint(text: str) -> str:
    return re.sub(r"\W+", "", clean(text).replace("@user", "").lower())


def held_out_fingerprints() -> set[str]:
    paths = [path for pattern in HELD_OUT for path in DATA.glob(pattern)]
    return {fingerprint(text) for path in paths for text, _ in read_labelled(path)}
