"""Trains the student. Usage: train.py STAGE. A stopped run goes on from its last save."""

import random
import sys
import time
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import torch
from encoder import FOLDER, Encoder
from lessons import Lesson, batches_of_like_length, message_logits, read_lessons, segments_of, target_logits
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

BATCH_PIECES = 1500
WARM_UP_STEPS = 60
STEPS_PER_SAVE = 400
LABEL_WEIGHT = 0.5
TARGET_WEIGHT = 0.6
THING_WEIGHT = 2.0
# The kernel skips a feed-forward unit that is at zero, so their output has a cost in a layer where too many fire.
ACTIVITY_COST = 0.15
MOST_FIRING = 0.1


@dataclass
class Stage:
    start: str
    rate: float
    passes: dict[str, float]  # how often each set is gone through
    last_share: float = 0  # of the rate


def shards(first: int, last: int, passes: float) -> dict[str, float]:
    return {f"shard {shard}": passes for shard in range(first, last + 1)}


def people(messages: float, reviews: float, targets: float) -> dict[str, float]:
    passes = {name: share * messages for name, share in MESSAGE_SHARES.items()}
    passes |= {"imdb-pairs": reviews, "cebab": reviews / 2}
    return passes | {
        "targets/mams/train": targets,
        "targets/newsmtsc/train": 0.8 * targets,
        "targets/semeval2016/train": 0.04 * targets,
    }


MESSAGE_SHARES = {"semeval2013/train": 1, "semeval2016/test": 0.6, "semeval2016/train": 0.6, "goemotions/train": 0.6}
MESSAGE_SHARES |= {"dynasent/yelp": 1, "vader/tweets": 0.5, "vader/amazon": 0.5, "vader/movie": 0.4}
EXTRAS = {"words": 0.4, "made up": 0.6}
STAGES = {
    "first": Stage("cut", 2.5e-4, shards(3, 8, 1) | people(0.6, 0.35, 1.5) | {"words": 0.5}, 0.6),
    "thinned": Stage("pruned", 2e-4, shards(3, 8, 0.8) | shards(9, 13, 1) | people(0.35, 0.4, 2) | EXTRAS, 0.6),
    "last": Stage("thinned", 1.2e-4, shards(9, 13, 0.5) | shards(14, 19, 1) | people(0.3, 0.3, 1.5) | EXTRAS),
}


def choose(stage: Stage) -> list[Lesson]:
    """A text that the teacher judged is also taught its people's label, if it has one, at no further cost."""
    labelled, taught = read_lessons("people"), read_lessons("taught")
    labels = {str(lesson["segments"]): lesson["aim"] for lesson in labelled if "aim" in lesson}
    for lesson in taught:
        if aim := labels.get(str(lesson["segments"])):
            lesson["label"] = aim | {"weight": LABEL_WEIGHT}
    chosen: list[Lesson] = []
    for name, group in groupby(labelled + taught, lambda lesson: lesson["set"]):
        lessons = list(group)
        passes = stage.passes.get(name, 0)
        chosen += lessons * int(passes) + random.sample(lessons, int(passes % 1 * len(lessons)))
    random.shuffle(chosen)
    return chosen


def aim_loss(logits: Tensor, aims: list[Lesson]) -> Tensor:
    offsets, targets, weights = (
        torch.tensor([aim[key] for aim in aims]).float() for key in ("offsets", "target", "weight")
    )
    return (cross_entropy(logits + offsets, targets, reduction="none") * weights).sum()


def thing_loss(logits: Tensor, mask: Tensor, batch: list[Lesson]) -> Tensor:
    wanted, weights = torch.zeros_like(logits), torch.zeros_like(logits)
    segment = 0
    for lesson in batch:
        if weight := lesson.get("thingWeight"):
            weights[segment] = weight / len(lesson["segments"][0])
            for mark in lesson["marks"]:
                wanted[segment, mark["start"] : mark["end"]] = mark["thing"]
        segment += len(lesson["segments"])
    return binary_cross_entropy_with_logits(logits, wanted, weights * mask, reduction="sum")


def loss_of(logits: Tensor, mask: Tensor, batch: list[Lesson]) -> Tensor:
    loss = THING_WEIGHT * thing_loss(logits[..., 6], mask, batch)
    if judged := [
        (index, lesson[key]) for index, lesson in enumerate(batch) for key in ("aim", "label") if key in lesson
    ]:
        loss += aim_loss(
            message_logits(logits, mask, batch)[[index for index, _ in judged]], [aim for _, aim in judged]
        )
    if aims := [mark["aim"] for lesson in batch for mark in lesson["marks"]]:
        loss += TARGET_WEIGHT * aim_loss(target_logits(logits, batch), aims)
    # A batch of short texts holds many, and would otherwise drown the rest.
    return loss / max(len(batch), 30)


def main(name: str) -> None:
    stage = STAGES[name]
    random.seed(name)
    lessons = choose(stage)
    batches = list(batches_of_like_length(lessons, BATCH_PIECES))
    random.shuffle(batches)
    path = FOLDER / f"{name}.pt"
    encoder = Encoder.load(name if path.exists() else stage.start)
    dense = [weight for key, weight in encoder.named_parameters() if key != "words.weight"]
    optimisers = [
        torch.optim.AdamW(dense, betas=(0.9, 0.98), fused=True),
        torch.optim.SparseAdam([encoder.words.weight], betas=(0.9, 0.98)),
    ]
    saved: dict[str, Any] = torch.load(path) if path.exists() else {"steps": 0, "optimisers": []}
    for optimiser, state in zip(optimisers, saved["optimisers"], strict=False):
        optimiser.load_state_dict(state)
    masks = [(linear.weight, linear.weight != 0) for linear in encoder.thinned_maps()]
    units: list[Tensor] = []
    for layer in encoder.layers:
        layer.contract.register_forward_pre_hook(lambda _, inputs: units.append(inputs[0]))

    started = time.process_time()
    running_loss = 1.0
    for step in range(saved["steps"], len(batches)):
        share = min((step + 1) / WARM_UP_STEPS, 1 - (1 - stage.last_share) * step / len(batches))
        units.clear()
        with torch.autocast("cpu", torch.bfloat16):
            logits, mask = encoder(segments_of(batches[step]))
        loss = loss_of(logits, mask, batches[step])
        firing = [(layer[:, 1::4] > 0).float().mean().item() for layer in units]
        busy = [layer.mean() for layer, share in zip(units, firing, strict=True) if share > MOST_FIRING]
        (loss + ACTIVITY_COST * sum(busy)).backward()
        for weight, is_kept in masks:
            weight.grad *= is_kept
        torch.nn.utils.clip_grad_norm_(dense, 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = stage.rate * share
            optimiser.step()
            optimiser.zero_grad()
        running_loss += 0.02 * (loss.item() - running_loss)
        if step % 50 == 0:
            seconds = time.process_time() - started
            print(f"{step}/{len(batches)} loss {running_loss:.3f}, {max(firing):.0%} fire, {seconds:.0f} s", flush=True)
        if (step + 1) % STEPS_PER_SAVE == 0 or step + 1 == len(batches):
            states = [optimiser.state_dict() for optimiser in optimisers]
            torch.save({"weights": encoder.state_dict(), "optimisers": states, "steps": step + 1}, f"{path}.new")
            path.with_suffix(".pt.new").replace(path)


if __name__ == "__main__":
    main(sys.argv[1])
