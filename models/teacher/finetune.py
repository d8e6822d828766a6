"""Fine-tunes the teacher on people's labels of messages, reviews and targets. A stopped run can be resumed."""

import random
import re
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from cleaning import fingerprint
from corpora import Text, held_out_fingerprints, read
from eight_bits import quantise
from network import FROZEN_LAYERS, Encoded, Teacher, batches_of_like_length, encode
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

CHECKPOINT = Path(".cache/teacher/checkpoint.pt")
SEED = 1
BATCH_TOKENS = 860
LEARNING_RATE = 3e-5
HEAD_RATE = 3e-4
WARM_UP_SHARE = 0.05
STEPS_PER_SAVE = 150

# Each source gets a prior of its own, because the sets draw "neutral" differently. The number is the most texts taken.
SOURCES: dict[str, tuple[list[str], int]] = {
    "semeval2013": (["messages/semeval2013/train", "messages/semeval2013/dev", "messages/semeval2015/*"], 5500),
    "semeval2016": (["messages/semeval2016/test"], 8500),
    "goemotions": (["messages/goemotions/train"], 2800),
    "dynasent": (["messages/dynasent/*"], 3400),
    "amazon": (["messages/vader/amazon"], 900),
    "vader": (["messages/vader/tweets"], 700),
    "cebab": (["reviews/cebab/train"], 900),
    "mams": (["targets/mams/train"], 3800),
    "newsmtsc": (["targets/newsmtsc/train"], 3200),
}
# In MAMS a sentence's targets always differ. In these sentences of reviews, the things are taken to share its label.
OF_ONE_MIND = {"dynasent", "amazon"}
# Only MAMS marks every thing; elsewhere an unmarked token is weak evidence.
UNMARKED_WEIGHT = 0.1
EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf]")


@dataclass
class Row:
    source: str
    text: Text
    encoded: Encoded


def training_rows() -> list[Row]:
    seen = held_out_fingerprints()
    topics = {fingerprint(text.text): text for text in read("targets/semeval2016/train")}
    rows: list[Row] = []
    for source, (names, most) in SOURCES.items():
        texts = read(*names)
        random.shuffle(texts)
        texts.sort(key=lambda text: not EMOJI.search(text.text))
        for text in texts[:most]:
            key = fingerprint(text.text)
            if key not in seen:
                seen.add(key)
                whole = Text(topics[key].text, text.label, topics[key].targets) if key in topics else text
                rows.append(Row(source, whole, encode(whole.text)))
    random.shuffle(rows)
    return rows


def log_prior(labels: list[int]) -> Tensor:
    """Added to the logits in training, so that the bare logits suit equally frequent classes."""
    return (torch.tensor([labels.count(label) + 1 for label in range(3)]) / (len(labels) + 3)).log()


def loss_of(row: Row, priors: tuple[Tensor, Tensor], message: Tensor, targets: Tensor, things: Tensor) -> Tensor:
    loss = torch.zeros(())
    length = len(row.encoded.ids)
    if row.text.label is not None:
        loss += cross_entropy(message + priors[0], torch.tensor(row.text.label))
    if row.source in OF_ONE_MIND:
        likely = (things[:length].detach() > 0).float()
        losses = cross_entropy(targets[:length], torch.full((length,), row.text.label), reduction="none")
        loss += 0.5 * (losses * likely).sum() / likely.sum().clamp(min=1)
    marked = torch.zeros(length)
    for start, end, label in row.text.targets:
        if tokens := row.encoded.covering(start, end):
            loss += 0.6 * cross_entropy(targets[tokens].mean(0) + priors[1], torch.tensor(label))
            marked[tokens] = 1
    if row.text.targets:
        weights = None if row.source == "mams" else UNMARKED_WEIGHT * (1 + marked)
        loss += 2 * binary_cross_entropy_with_logits(things[:length], marked, weights)
    return loss


def prepare(rows: list[Row]) -> Teacher:
    """The frozen layers run in eight bits from the start, so that the others learn to live with that."""
    teacher = Teacher()
    quantise(teacher.roberta.encoder.layer[:FROZEN_LAYERS], lambda: teacher.judge([row.encoded for row in rows[:64]]))
    return teacher


def load_trained() -> tuple[Teacher, list[Encoded]]:
    """The teacher as last saved, and typical texts for quantising the rest of it."""
    random.seed(SEED)
    rows = training_rows()
    teacher = prepare(rows)
    teacher.load_state_dict(torch.load(CHECKPOINT, mmap=True)["weights"], strict=False)
    return teacher, [row.encoded for row in rows[:64]]


def main() -> None:
    random.seed(SEED)
    torch.manual_seed(SEED)
    rows = training_rows()
    teacher = prepare(rows)
    priors = {
        source: (
            log_prior([row.text.label for row in rows if row.source == source and row.text.label is not None]),
            log_prior([label for row in rows if row.source == source for _, _, label in row.text.targets]),
        )
        for source in SOURCES
    }
    batches = list(batches_of_like_length([row.encoded for row in rows], BATCH_TOKENS))
    random.shuffle(batches)

    weights = {name: weight for name, weight in teacher.named_parameters() if weight.requires_grad}
    body = [weight for weight in teacher.roberta.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(
        [{"params": body}, {"params": teacher.head.parameters()}], betas=(0.9, 0.98), fused=True
    )
    first_step = 0
    if CHECKPOINT.exists():
        saved = torch.load(CHECKPOINT)
        teacher.load_state_dict(saved["weights"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        first_step = saved["steps"]

    started = time.time()
    running_loss = 1.5
    for step in range(first_step, len(batches)):
        share = min((step + 1) / (WARM_UP_SHARE * len(batches)), 1 - step / len(batches))
        for group, rate in zip(optimiser.param_groups, (LEARNING_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * share
        batch = [rows[index] for index in batches[step]]
        with torch.autocast("cpu", torch.bfloat16):
            outputs = teacher([row.encoded for row in batch])
        losses = [loss_of(row, priors[row.source], *output) for row, *output in zip(batch, *outputs, strict=True)]
        loss = torch.stack(losses).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        running_loss += 0.03 * (loss.item() - running_loss)
        if step % 10 == 0:
            print(f"{step}/{len(batches)} loss {running_loss:.3f} {time.time() - started:.0f} s", flush=True)
        if (step + 1) % STEPS_PER_SAVE == 0 or step + 1 == len(batches):
            CHECKPOINT.parent.mkdir(parents=True, exist_ok=True)
            torch.save(
                {"weights": weights, "optimiser": optimiser.state_dict(), "steps": step + 1}, f"{CHECKPOINT}.new"
            )
            Path(f"{CHECKPOINT}.new").replace(CHECKPOINT)


if __name__ == "__main__":
    main()
