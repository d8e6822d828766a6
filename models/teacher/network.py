"""RoBERTa-large, which in one pass judges a message, each of its tokens as a target, and which are things."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from cleaning import clean
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

BASE = "FacebookAI/roberta-large"
MOST_TOKENS = 72
FROZEN_LAYERS = 14

tokenizer = AutoTokenizer.from_pretrained(BASE)


@dataclass
class Encoded:
    ids: list[int]
    ranges: list[tuple[int, int]]  # each token's place in the original text

    def covering(self, start: int, end: int) -> list[int]:
        return [index for index, (left, right) in enumerate(self.ranges) if left < end and start < right]


def encode(text: str) -> Encoded:
    cleaned, origins = clean(text)
    tokens = tokenizer(cleaned, truncation=True, max_length=MOST_TOKENS, return_offsets_mapping=True)
    ranges = [
        (origins[start][0], origins[end - 1][1]) if end > start else (0, 0) for start, end in tokens.offset_mapping
    ]
    return Encoded(tokens.input_ids, ranges)


def batches_of_like_length(rows: list[Encoded], tokens: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(rows)), key=lambda index: len(rows[index].ids)):
        if (len(batch) + 1) * len(rows[index].ids) > tokens:
            yield batch
            batch = []
        batch.append(index)
    yield batch


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # One pass over the data does not overfit, and dropout is slow on a CPU.
        self.roberta = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.roberta.embeddings.requires_grad_(False)
        self.roberta.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.head = nn.Linear(self.roberta.config.hidden_size, 7)
        nn.init.normal_(self.head.weight, std=0.005)

    def forward(self, rows: list[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
        """Three logits for each message, three for each token as a target, and one for its being a thing."""
        batch = tokenizer.pad({"input_ids": [row.ids for row in rows]}, return_tensors="pt")
        states = self.roberta(**batch).last_hidden_state
        with torch.autocast("cpu", enabled=False):
            logits = self.head(states.float())
        mask = batch.attention_mask.unsqueeze(2)
        return (logits[..., :3] * mask).sum(1) / mask.sum(1), logits[..., 3:6], logits[..., 6]

    @torch.no_grad()
    def judge(self, rows: list[Encoded]) -> list[tuple[Tensor, ...]]:
        results: dict[int, tuple[Tensor, ...]] = {}
        for batch in batches_of_like_length(rows, 512):
            results |= zip(batch, zip(*self([rows[index] for index in batch]), strict=True), strict=True)
        return [results[index] for index in range(len(rows))]
