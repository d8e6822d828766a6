"""Reads the corpora, and tells which texts are held out. Offsets here count code points, as Python's do."""

import gzip
import os
from dataclasses import dataclass, field
from pathlib import Path

from cleaning import fingerprint

DATA = Path(os.environ.get("SENTIWASM_DATA", "../shared/data"))
LABELS = ["positive", "neutral", "negative"]
LABEL_OF_STARS = {"1": 2, "2": 2, "3": 1, "4": 0, "5": 0}

DEVELOPMENT_SETS = [
    "messages/semeval2016/devtest",
    "messages/goemotions/dev",
    "evaluation-only/mozetic",
    "evaluation-only/brands",
    "evaluation-only/tweets-2009",
]
HELD_OUT = [
    "messages/semeval2013/test*.tsv",
    "messages/semeval2014/*.tsv",
    "messages/semeval2017/test.tsv",
    "messages/goemotions/test.tsv",
    "messages/goemotions/dev.tsv",
    "messages/semeval2016/devtest.tsv",
    "evaluation-only/**/*.tsv",
    *(f"{kind}/*/{part}.tsv" for kind in ("targets", "reviews") for part in ("dev", "test")),
]


@dataclass
class Text:
    text: str
    label: int | None = None
    targets: list[tuple[int, int, int]] = field(default_factory=list)  # start, end, label


def to_code_points(text: str, offset: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * offset].decode("utf-16-le", "ignore"))


def to_utf16(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le")) // 2


def read_file(path: Path) -> list[Text]:
    """A text that recurs for each of its targets is given once, with all of them."""
    if path.suffix == ".gz":
        return [Text(line) for line in gzip.decompress(path.read_bytes()).decode().split("\n") if line]
    header, *rows = [line.split("\t") for line in path.read_bytes().decode().split("\n") if line]
    if "from" not in header:
        return [
            Text(text, LABEL_OF_STARS[label] if "stars" in header else LABELS.index(label)) for _, label, text in rows
        ]
    texts: dict[str, Text] = {}
    for _, label, start, end, _, text in rows:
        target = (to_code_points(text, int(start)), to_code_points(text, int(end)), LABELS.index(label))
        texts.setdefault(text, Text(text)).targets.append(target)
    return list(texts.values())


def read(*names: str) -> list[Text]:
    """Reads sets such as `targets/mams/train` or `unlabelled/sentiment140-*`."""
    paths = [path for name in names for path in sorted(DATA.glob(f"{name}.t*"))]
    if not paths:
        raise FileNotFoundError(f"{DATA} has no {names}: set SENTIWASM_DATA to the folder of corpora")
    return [text for path in paths for text in read_file(path)]


def held_out_fingerprints() -> set[str]:
    return {fingerprint(row.text) for pattern in HELD_OUT for path in DATA.glob(pattern) for row in read_file(path)}
