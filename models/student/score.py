"""Prints a stage's macro recall and accuracy on the development sets. Usage: score.py STAGE [MOST_TEXTS_OF_A_SET]"""

import random
import sys
from itertools import groupby

import torch
from encoder import Encoder
from lessons import batches_of_like_length, message_logits, read_lessons, segments_of, target_logits

torch.set_grad_enabled(False)
encoder = Encoder.load(sys.argv[1])
for name, group in groupby(read_lessons("development"), lambda lesson: lesson["set"]):
    lessons = list(group)
    random.Random(1).shuffle(lessons)
    guesses, aims = [], []
    for batch in batches_of_like_length(lessons[: int(sys.argv[2]) if sys.argv[2:] else None], 1500):
        with torch.autocast("cpu", torch.bfloat16):
            logits, mask = encoder(segments_of(batch))
        if "targets" in name:
            guesses.append(target_logits(logits, batch))
            aims += [mark["aim"] for lesson in batch for mark in lesson["marks"]]
        else:
            guesses.append(message_logits(logits, mask, batch))
            aims += [lesson["aim"] for lesson in batch]
    labels = torch.tensor([aim["target"] for aim in aims]).argmax(1)
    present = labels.unique()
    right = (present[torch.cat(guesses)[:, present].argmax(1)] == labels).float()
    recall = sum(right[labels == label].mean() for label in present) / len(present)
    print(f"{name}: recall {recall:.1%}, accuracy {right.mean():.1%}", flush=True)
