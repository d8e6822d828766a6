"""Fine-tunes RoBERTa-base on the labelled training sets. Usage: finetune.py OUTPUT_FOLDER"""

import random
import sys
import time

import torch
from corpora import DATA, LABELS, SOURCES, clean, fingerprint, held_out_fingerprints, read_labelled
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BASE = "FacebookAI/roberta-base"
SEED = 1
BATCH = 32
MOST_TOKENS = 56
FROZEN_LAYERS = 4  # Saves a fifth of the time on a CPU.
LEARNING_RATE = 4e-5
WARM_UP_SHARE = 0.06

Row = tuple[list[int], int, int]  # token ids, label, source


def training_rows(tokenizer: AutoTokenizer) -> list[Row]:
    seen = held_out_fingerprints()
    rows: list[Row] = []
    for source, (files, most) in enumerate(SOURCES.values()):
        examples = [row for name in files for row in read_labelled(DATA / f"messages/{name}.tsv")]
        random.shuffle(examples)
        for text, label in examples[:most]:
            if fingerprint(text) not in seen:
                seen.add(fingerprint(text))
                rows.append((tokenizer(clean(text), truncation=True, max_length=MOST_TOKENS).input_ids, label, source))
    return rows


def batches_of_like_length(rows: list[Row]) -> list[list[Row]]:
    random.shuffle(rows)
    rows.sort(key=lambda row: len(row[0]))
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    random.shuffle(batches)
    return batches


def log_priors(rows: list[Row]) -> torch.Tensor:
    """Added to the logits in training, so that the bare logits suit equally frequent classes."""
    counts = torch.ones(len(SOURCES), len(LABELS))
    for _, label, source in rows:
        counts[source, label] += 1
    return (counts / counts.sum(1, keepdim=True)).log()


def main(folder: str) -> None:
    random.seed(SEED)
    torch.manual_seed(SEED)
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    # One pass over the data does not overfit, and dropout is slow on a CPU.
    model = AutoModelForSequenceClassification.from_pretrained(
        BASE, num_labels=len(LABELS), hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
    ).train()
    model.roberta.embeddings.requires_grad_(False)
    model.roberta.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)

    rows = training_rows(tokenizer)
    priors = log_priors(rows)
    batches = batches_of_like_length(rows)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP_SHARE * len(batches)), 1 - step / len(batches))
    )
    started = time.time()
    running_loss = 1.0
    for step, batch in enumerate(batches):
        ids, labels, sources = zip(*batch, strict=True)
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(**tokenizer.pad({"input_ids": list(ids)}, return_tensors="pt")).logits
        loss = torch.nn.functional.cross_entropy(logits.float() + priors[list(sources)], torch.tensor(labels))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        running_loss += 0.02 * (loss.item() - running_loss)
        if step % 20 == 0:
            print(f"{step}/{len(batches)} loss {running_loss:.3f} {time.time() - started:.0f} s", flush=True)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


if __name__ == "__main__":
    main(sys.argv[1])
