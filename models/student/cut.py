"""Cuts MiniLM down to the student's first weights.

Its GELU units become rectified ones, of which few fire at once, so that the kernel can skip the rest. The least used
go, and each layer's output weights are fitted again, by ridge regression, to give what the whole layer gave.
"""

import json
import random
import re
import unicodedata

import torch
from encoder import FOLDER, POSITIONS, UNITS, Encoder, Layer
from lessons import batches_of_like_length, read_lessons, segments_of
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

BASE = "sentence-transformers/all-MiniLM-L6-v2"
KEPT_LAYERS = [0, 1, 2, 3, 5]
SAMPLE = 1200
RIDGE = 3e-4


def in_words(piece: str) -> str:
    """What a new piece starts from: an emoji's name, or a contraction in full."""
    if len(piece) == 1 and ord(piece) > 0x2000:
        return unicodedata.name(piece, "symbol")
    return re.sub("n't$", " not", {"can't": "cannot", "won't": "will not", "'t": "not"}.get(piece, piece))


def word_vectors(base: nn.Module) -> Tensor:
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    known = tokenizer.get_vocab()
    table = base.embeddings.word_embeddings.weight
    vocabulary = json.loads((FOLDER / "vocabulary.json").read_text())

    def vector(pieces: list[str]) -> Tensor:
        rows = [known[piece] for piece in pieces if piece in known] or tokenizer(in_words(pieces[0])).input_ids[1:-1]
        mean = table[rows or [tokenizer.unk_token_id]].mean(0)
        return mean * table[rows or [tokenizer.unk_token_id]].norm(dim=1).mean() / mean.norm()

    return torch.stack([vector(pieces) for pieces in [[word] for word in vocabulary["special"]] + vocabulary["rows"]])


def copy_attention(layer: Layer, source: nn.Module) -> None:
    maps = [source.attention.self.query, source.attention.self.key, source.attention.self.value]
    layer.attend.weight.copy_(torch.cat([linear.weight for linear in maps]))
    layer.attend.bias.copy_(torch.cat([linear.bias for linear in maps]))
    layer.merge = source.attention.output.dense
    layer.merged = source.attention.output.LayerNorm
    layer.contracted = source.output.LayerNorm


def fit_units(layer: Layer, source: nn.Module, inputs: Tensor) -> None:
    expand, contract = source.intermediate.dense, source.output.dense
    sums = expand(inputs)
    wanted = contract(nn.functional.gelu(sums))
    kept = (sums.relu().std(0) * contract.weight.norm(dim=0)).topk(UNITS).indices
    units = sums[:, kept].relu()
    centred = units - units.mean(0)
    start = contract.weight[:, kept]
    gram = centred.T @ centred / len(units) + RIDGE * torch.eye(UNITS)
    change = torch.linalg.solve(gram, centred.T @ (wanted - units @ start.T) / len(units))
    layer.expand.load_state_dict({"weight": expand.weight[kept], "bias": expand.bias[kept]})
    weight = start + change.T
    layer.contract.load_state_dict({"weight": weight, "bias": (wanted - units @ weight.T).mean(0)})
    error = (layer.contract(units) - wanted).var(0).sum() / (inputs + wanted).var(0).sum()
    print(f"{(units > 0).float().mean():.1%} of units fire; {error:.1%} of the layer's variance is lost")


@torch.no_grad()
def main() -> None:
    random.seed(1)
    torch.manual_seed(1)
    base = AutoModel.from_pretrained(BASE)
    words = word_vectors(base)
    encoder = Encoder(len(words), len(KEPT_LAYERS))
    encoder.words.weight.copy_(words)
    embeddings = base.embeddings
    encoder.positions.copy_(
        embeddings.position_embeddings.weight[:POSITIONS] + embeddings.token_type_embeddings.weight[0]
    )
    encoder.embedded = embeddings.LayerNorm
    nn.init.normal_(encoder.head.weight, std=0.02)

    sample = batches_of_like_length(random.sample(read_lessons("people"), SAMPLE), 2000)
    batches = [encoder.embed(segments_of(batch)) for batch in sample]
    for layer, index in zip(encoder.layers, KEPT_LAYERS, strict=True):
        copy_attention(layer, base.encoder.layer[index])
        fit_units(layer, base.encoder.layer[index], torch.cat([layer.attention(*batch)[batch[1]] for batch in batches]))
        batches = [(layer(states, mask), mask) for states, mask in batches]
    torch.save({"weights": encoder.state_dict()}, FOLDER / "cut.pt")


if __name__ == "__main__":
    main()
