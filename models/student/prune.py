"""Thins the dense maps. Usage: prune.py STAGE NEW_STAGE

The kernel works on eight outputs and a pair of inputs at a time, so each group of eight outputs gives up the pairs that
it misses least, and its other weights make up for them (Hassibi and Stork 1993, the optimal brain surgeon).
"""

import random
import sys

import torch
from encoder import FOLDER, GROUP, KEPT_PAIRS, WIDTH, Encoder
from lessons import batches_of_like_length, read_lessons, segments_of
from torch import Tensor, nn

SAMPLE = 600
PAIRS_AT_A_TIME = 8
DAMPING = 0.003


def prune_group(weights: Tensor, inverse: Tensor) -> Tensor:
    """`inverse` is that of the inputs' covariance."""
    is_gone = torch.zeros(WIDTH // 2, dtype=torch.bool)
    while is_gone.sum() < WIDTH // 2 - KEPT_PAIRS:
        costs = (weights.square().sum(0) / inverse.diagonal()).view(-1, 2).sum(1)
        pairs = costs.masked_fill(is_gone, torch.inf).topk(PAIRS_AT_A_TIME, largest=False).indices
        is_gone[pairs] = True
        inputs = torch.cat([2 * pairs, 2 * pairs + 1])
        spread = torch.linalg.solve(inverse[inputs][:, inputs], inverse[inputs])
        weights = weights - weights[:, inputs] @ spread
        inverse = inverse - inverse[:, inputs] @ spread
    return weights * ~is_gone.repeat_interleave(2)


def prune(linear: nn.Linear, inputs: Tensor) -> None:
    covariance = inputs.T.cov()
    inverse = (covariance + DAMPING * covariance.diagonal().mean() * torch.eye(WIDTH)).inverse()
    pruned = torch.cat([prune_group(weights, inverse) for weights in linear.weight.split(GROUP)])
    change = linear.weight - pruned
    lost = (change @ covariance * change).sum() / (linear.weight @ covariance * linear.weight).sum()
    print(f"{linear}: {lost:.1%} of the variance is lost", flush=True)
    linear.bias += change @ inputs.mean(0)
    linear.weight.copy_(pruned)


@torch.no_grad()
def main(stage: str, new_stage: str) -> None:
    random.seed(1)
    encoder = Encoder.load(stage)
    seen: dict[nn.Linear, list[Tensor]] = {linear: [] for linear in encoder.thinned_maps()}
    for linear in seen:
        linear.register_forward_pre_hook(lambda module, inputs: seen[module].append(inputs[0].flatten(0, 1).float()))
    with torch.autocast("cpu", torch.bfloat16):
        batches = batches_of_like_length(random.sample(read_lessons("people"), SAMPLE), 1000)
        is_real = torch.cat([encoder(segments_of(batch))[1].flatten() for batch in batches])
    for linear, inputs in seen.items():
        prune(linear, torch.cat(inputs)[is_real])
    torch.save({"weights": encoder.state_dict()}, FOLDER / f"{new_stage}.pt")


if __name__ == "__main__":
    main(*sys.argv[1:])
