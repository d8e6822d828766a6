"""Reads the lessons that lesson.ts makes, and puts them in batches."""

import json
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import torch
from encoder import FOLDER
from torch import Tensor

Lesson = dict[str, Any]


def read_lessons(name: str) -> list[Lesson]:
    with (FOLDER / f"{name}.jsonl").open() as lines:
        return [lesson for lesson in map(json.loads, lines) if lesson["segments"]]


def batches_of_like_length(lessons: list[Lesson], pieces: int) -> Iterator[list[Lesson]]:
    batch: list[Lesson] = []
    count = 0
    for lesson in sorted(lessons, key=lambda lesson: max(map(len, lesson["segments"]))):
        batch.append(lesson)
        count += sum(map(len, lesson["segments"]))
        if count >= pieces:
            yield batch
            batch, count = [], 0
    if batch:
        yield batch


def segments_of(lessons: list[Lesson]) -> list[list[int]]:
    return [segment for lesson in lessons for segment in lesson["segments"]]


def message_logits(logits: Tensor, mask: Tensor, lessons: list[Lesson]) -> Tensor:
    """A long text's segments count for more the longer and the more opinionated they are."""
    lengths = mask.sum(1, keepdim=True)
    segments = (logits[..., :3] * mask.unsqueeze(2)).sum(1) / lengths
    counts = torch.tensor([len(lesson["segments"]) for lesson in lessons])
    probabilities = segments.softmax(1)
    weighted = probabilities * lengths * (1.15 - probabilities[:, 1:2])
    sums = torch.zeros(len(lessons), 3).index_add(0, torch.repeat_interleave(counts), weighted)
    # Sharpened, so that a review's label is not forced on each of its segments.
    return (sums + 1e-9).log() * torch.where(counts > 1, 2.0, 1.0).unsqueeze(1)


def target_logits(logits: Tensor, lessons: list[Lesson]) -> Tensor:
    """For each mark, the mean over its pieces."""
    firsts = accumulate((len(lesson["segments"]) for lesson in lessons), initial=0)
    places = [
        (first, mark["start"], mark["end"])
        for first, lesson in zip(firsts, lessons, strict=False)
        for mark in lesson["marks"]
    ]
    segments, starts, ends = torch.tensor(places).T
    sums = logits[..., 3:6].cumsum(1)
    return (sums[segments, ends - 1] - sums[segments, starts - 1]) / (ends - starts).unsqueeze(1)
