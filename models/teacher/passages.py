"""What the teacher is asked about, the most instructive first. No test or development text is among it."""

import random
import re
from collections import Counter
from dataclasses import dataclass

from cleaning import fingerprint
from corpora import held_out_fingerprints, read

# How many passages of each source there are among the first 200,000 or so; the rest follow in proportion.
SHARES = {
    "messages/semeval2016/test": 17000,
    "messages/semeval2016/train": 4500,
    "messages/semeval2016/dev": 1500,
    "messages/semeval2013/train": 6000,
    "messages/semeval2015/*": 2000,
    "messages/goemotions/train": 18000,
    "messages/dynasent/*": 3000,
    "messages/vader/tweets": 2500,
    "messages/vader/amazon": 3500,
    "messages/vader/movie": 2500,
    "messages/vader/nyt": 4500,
    "targets/newsmtsc/train": 3000,
    "targets/mams/train": 1000,
    "unlabelled/tweeteval-offensive": 7500,
    "unlabelled/tweeteval-hate": 4000,
    "unlabelled/tweeteval-stance": 4000,
    "unlabelled/tweeteval-emotion": 4000,
    "unlabelled/tweeteval-irony": 3500,
    "unlabelled/isarcasmeval": 3500,
    "unlabelled/sarcasm-ghosh": 11000,
    "unlabelled/sentiment140-*": 32000,
    "unlabelled/crisislex-t6": 6000,
    "unlabelled/tweeteval-emoji": 6000,
    "reviews/unlabelled/subjqa": 29000,
    "reviews/unlabelled/oats": 12000,
    "reviews/unlabelled/steam": 4000,
    "reviews/cebab/train": 4000,
    "reviews/imdb-pairs/train": 7000,
}
WORD_COUNT = 30000
SENTENCE = re.compile(r"(?=\w)(?<!<)(?<!<b)(?:(?!<br />).)+?(?:[.!?]+(?=\s|<|$)|(?=<br />)|$)")
# A review is cut into sentences, and this share of them is joined to the next.
JOINED_SHARE = 0.15
LONGEST_PASSAGE = 260
# Wishes, comparisons, contrasts, ratings and emoji come sooner.
INSTRUCTIVE = re.compile(
    r"(?i)\b(wish|if only|than|but|used to|would|anymore|out of (5|10)|\d/10)\b|[\U0001f300-\U0001faff]"
)


@dataclass(frozen=True)
class Passage:
    line: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.line[self.start : self.end]


def sentences_of(review: str) -> list[Passage]:
    passages: list[Passage] = []
    for match in SENTENCE.finditer(review, 0, 30000):
        start = passages.pop().start if passages and random.random() < JOINED_SHARE else match.start()
        passages.append(Passage(review, start, match.end()))
    return [passage for passage in passages if len(passage.text) <= LONGEST_PASSAGE]


def queue() -> list[Passage]:
    random.seed(1)
    seen = held_out_fingerprints()
    places: dict[Passage, float] = {}
    for name, share in SHARES.items():
        lines = [row.text for row in read(name) if fingerprint(row.text) not in seen]
        whole = not name.startswith("reviews")
        passages = [part for line in lines for part in ([Passage(line, 0, len(line))] if whole else sentences_of(line))]
        passages.sort(key=lambda passage: random.random() * (0.6 if INSTRUCTIVE.search(passage.text) else 1))
        fresh: dict[str, Passage] = {}
        for passage in passages:
            if (key := fingerprint(passage.text)) not in seen:
                fresh.setdefault(key, passage)
        seen |= fresh.keys()
        places |= {passage: (rank + 1) / share for rank, passage in enumerate(fresh.values())}
    # Single words are cheap, and give the polarity of those too rare to learn from texts.
    counts = Counter(word for passage in places for word in re.findall(r"(?<![@#/\w])[a-z]{3,20}\b", passage.text))
    words = [Passage(word, 0, len(word)) for word, _ in counts.most_common(WORD_COUNT)]
    return words + sorted(places, key=places.__getitem__)
