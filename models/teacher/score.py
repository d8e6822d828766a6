"""Prints the teacher's macro recall on samples of the development sets, before and after it is all quantised."""

import random
import sys

import torch
from corpora import DEVELOPMENT_SETS, Text, read
from eight_bits import quantise
from finetune import load_trained
from network import FROZEN_LAYERS, Teacher, encode

TARGET_SETS = ["targets/mams/dev", "evaluation-only/targets/restaurants", "evaluation-only/targets/laptops"]


def macro_recall(teacher: Teacher, texts: list[Text]) -> float:
    rows = [encode(text.text) for text in texts]
    pairs: list[tuple[int, int]] = []
    for text, row, (message, targets, _) in zip(texts, rows, teacher.judge(rows), strict=True):
        if text.label is not None:
            pairs.append((text.label, message.argmax().item()))
        pairs += [
            (label, targets[row.covering(start, end)].sum(0).argmax().item()) for start, end, label in text.targets
        ]
    return 100 * sum(pairs.count((label, label)) / sum(gold == label for gold, _ in pairs) for label in range(3)) / 3


def main(size: int) -> None:
    teacher, sample = load_trained()
    sets = {name: random.Random(1).sample(read(name), size) for name in DEVELOPMENT_SETS + TARGET_SETS}
    with torch.autocast("cpu", torch.bfloat16):
        before = {name: macro_recall(teacher, texts) for name, texts in sets.items()}
    quantise(teacher.roberta.encoder.layer[FROZEN_LAYERS:], lambda: teacher.judge(sample))
    for name, texts in sets.items():
        print(f"{name}: {before[name]:.1f} as trained, {macro_recall(teacher, texts):.1f} in eight bits", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
