"""Has the teacher judge passages and the things in them. Usage: label.py SHARD_COUNT

Each file of odds/ holds 10,000 passages, and a stopped run goes on with the first that is missing. Little-endian:

    passage  u32 CRC-32 of the UTF-8 of its line, u16 start, u16 end, i8 positive, i8 negative, u8 number of words
    word     u16 start, u8 length, i8 positive, i8 negative, i8 thing

Places count UTF-16 units of the line. Positive and negative are log odds against neutral, and thing those of being a
thing that people judge, all in sixteenths. Only words that may well be such things are listed.
"""

import re
import struct
import sys
import time
import zlib
from pathlib import Path

import torch
from corpora import to_utf16
from eight_bits import quantise
from finetune import load_trained
from network import FROZEN_LAYERS, Encoded, encode
from passages import Passage, queue
from torch import Tensor

FOLDER = Path("models/teacher/odds")
SHARD = 10_000
STEPS_PER_NAT = 16
LEAST_THING_LOGIT = -1.7
WORD = re.compile(r"[@#]?\w{1,60}(?:['’-]\w{1,60})?")


def in_steps(*log_odds: float) -> list[int]:
    return [max(-127, min(round(STEPS_PER_NAT * value), 127)) for value in log_odds]


def odds_of(logits: Tensor) -> list[int]:
    positive, neutral, negative = logits.tolist()
    return in_steps(positive - neutral, negative - neutral)


def record_of(passage: Passage, encoded: Encoded, message: Tensor, targets: Tensor, things: Tensor) -> bytes:
    words: list[bytes] = []
    thing_logits = things.tolist()
    for match in WORD.finditer(passage.text):
        tokens = encoded.covering(*match.span())
        thing = sum(thing_logits[token] for token in tokens) / len(tokens) if tokens else -10
        if thing >= LEAST_THING_LOGIT:
            start, end = (to_utf16(passage.line, passage.start + offset) for offset in match.span())
            words.append(struct.pack("<HBbbb", start, end - start, *odds_of(targets[tokens].mean(0)), *in_steps(thing)))
    place = (to_utf16(passage.line, offset) for offset in (passage.start, passage.end))
    return struct.pack("<IHHbbB", zlib.crc32(passage.line.encode()), *place, *odds_of(message), len(words)) + b"".join(
        words
    )


def main(shard_count: int) -> None:
    torch.set_grad_enabled(False)
    passages = queue()
    teacher, sample = load_trained()
    quantise(teacher.roberta.encoder.layer[FROZEN_LAYERS:], lambda: teacher.judge(sample))
    FOLDER.mkdir(exist_ok=True)
    for shard in range(shard_count):
        path = FOLDER / f"{shard:02}.bin"
        if path.exists():
            continue
        started = time.time()
        chosen = passages[shard * SHARD : (shard + 1) * SHARD]
        rows = [encode(passage.text) for passage in chosen]
        judged = zip(chosen, rows, teacher.judge(rows), strict=True)
        path.write_bytes(b"".join(record_of(passage, row, *logits) for passage, row, logits in judged))
        print(f"{path}: {time.time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
