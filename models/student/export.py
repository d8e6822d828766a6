"""Quantises a stage's weights into the arrays of assembly/transformer.ts. Usage: export.py STAGE

It also writes what this code gives, with the quantised weights, for the pieces in test/recipes/accurate/reference.json.
"""

import json
import sys
from pathlib import Path

import torch
from encoder import FOLDER, GROUP, HEADS, KEPT_PAIRS, WIDTH, Encoder
from torch import Tensor, nn

REFERENCE = Path("test/recipes/accurate/reference.json")
# A weight's step is this share of its row's root mean square. That leaves about five bits a weight once gzipped.
STEP_SHARE = 1 / 7
# Added to the logits of targets. Chosen on the development sets.
TARGET_SHIFTS = [-0.15, 0.15, 0]


def quantise_words(words: nn.Embedding) -> tuple[Tensor, Tensor]:
    """Sixteen levels, at the step that is best for a normal distribution, or a wider one for a row with outliers."""
    steps = torch.maximum(0.335 * words.weight.std(1), words.weight.abs().amax(1) / 9).unsqueeze(1)
    levels = (words.weight / steps + 7.5).round().clamp(0, 15)
    words.weight.copy_((levels - 7.5) * steps)
    halves = levels.to(torch.uint8).reshape(-1, 2, 4)
    return halves[:, 0] | halves[:, 1] << 4, steps


def quantise_map(linear: nn.Linear) -> tuple[Tensor, Tensor]:
    rows = linear.weight
    steps = torch.maximum(STEP_SHARE * rows.square().mean(1).sqrt(), rows.abs().amax(1) / 127).unsqueeze(1)
    levels = (rows / steps).round()
    rows.copy_(levels * steps)
    return levels.to(torch.int8), torch.stack([steps.flatten(), linear.bias])


def thin(levels: Tensor) -> tuple[Tensor, Tensor]:
    """The weights of each group's kept pairs, and which those are."""
    pairs = levels.reshape(-1, GROUP, WIDTH // 2, 2).transpose(1, 2)
    is_used = pairs.flatten(2).any(2)
    assert is_used.sum(1).max() <= KEPT_PAIRS, "this stage has not been through prune.py"
    kept = is_used.float().topk(KEPT_PAIRS).indices.sort().values
    return pairs[torch.arange(len(pairs)).unsqueeze(1), kept], kept.to(torch.uint8)


def head_of(encoder: Encoder, outputs: list[int]) -> Tensor:
    return torch.cat([encoder.head.weight[outputs].flatten(), encoder.head.bias[outputs]])


@torch.no_grad()
def main(stage: str) -> None:
    encoder = Encoder.load(stage)
    encoder.head.bias[3:6] += torch.tensor(TARGET_SHIFTS)
    words, word_steps = quantise_words(encoder.words)
    weights: list[Tensor] = []
    kept: list[Tensor] = []
    floats: list[Tensor] = [encoder.positions, *encoder.embedded.parameters()]
    for layer in encoder.layers:
        attend, merge, expand, contract = map(quantise_map, (layer.attend, layer.merge, layer.expand, layer.contract))
        attend[1][:, :WIDTH] *= (WIDTH / HEADS) ** -0.5
        for pairs, places in (thin(levels) for levels, _ in (attend, merge, expand)):
            weights.append(pairs)
            kept.append(places)
        weights.append(contract[0].reshape(WIDTH // 32, 32, -1).transpose(1, 2))
        floats += [
            attend[1],
            merge[1],
            *layer.merged.parameters(),
            expand[1],
            contract[1],
            *layer.contracted.parameters(),
        ]
    arrays = {"words": [words], "wordSteps": [word_steps], "weights": weights, "kept": kept, "floats": floats}
    arrays |= {"message": [head_of(encoder, [0, 1, 2, 6])], "target": [head_of(encoder, [3, 4, 5, 6])]}
    for name, parts in arrays.items():
        (FOLDER / f"{name}.bin").write_bytes(torch.cat([part.flatten() for part in parts]).numpy().tobytes())

    cases = json.loads(REFERENCE.read_text())
    for case in cases:
        logits = encoder([case["rows"]])[0][0]
        outputs = {
            "message": logits[:, :3].mean(0).softmax(0),
            "target": logits[2, 3:6].softmax(0),
            "thing": logits[2, 6:],
        }
        case |= {name: [round(value, 4) for value in values.tolist()] for name, values in outputs.items()}
    REFERENCE.write_text(json.dumps(cases))


if __name__ == "__main__":
    main(sys.argv[1])
