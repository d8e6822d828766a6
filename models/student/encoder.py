"""The student: a BERT encoder with rectified feed-forward units. assembly/transformer.ts computes the same."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

FOLDER = Path(".cache/student")
WIDTH = 384
HEADS = 12
UNITS = 1024
# In the maps from WIDTH, each group of outputs has weights for only so many pairs of inputs.
GROUP = 8
KEPT_PAIRS = 120
POSITIONS = 160
EPSILON = 1e-12


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend = nn.Linear(WIDTH, 3 * WIDTH)
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.merged = nn.LayerNorm(WIDTH, EPSILON)
        self.expand = nn.Linear(WIDTH, UNITS)
        self.contract = nn.Linear(UNITS, WIDTH)
        self.contracted = nn.LayerNorm(WIDTH, EPSILON)

    def attention(self, states: Tensor, mask: Tensor) -> Tensor:
        queries, keys, values = self.attend(states).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast("cpu", enabled=False):
            mixed = scaled_dot_product_attention(queries.float(), keys.float(), values.float(), mask[:, None, None, :])
        return self.merged(states + self.merge(mixed.transpose(1, 2).flatten(2)))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = self.attention(states, mask)
        return self.contracted(states + self.contract(self.expand(states).relu()))


class Encoder(nn.Module):
    def __init__(self, rows: int, layers: int) -> None:
        super().__init__()
        self.words = nn.Embedding(rows, WIDTH, sparse=True)
        self.positions = nn.Parameter(torch.zeros(POSITIONS, WIDTH))
        self.embedded = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.head = nn.Linear(WIDTH, 7)

    @staticmethod
    def load(name: str) -> Encoder:
        weights = torch.load(FOLDER / f"{name}.pt")["weights"]
        layers = sum(key.endswith("expand.bias") for key in weights)
        encoder = Encoder(len(weights["words.weight"]), layers)
        encoder.load_state_dict(weights)
        return encoder

    def thinned_maps(self) -> list[nn.Linear]:
        return [linear for layer in self.layers for linear in (layer.attend, layer.merge, layer.expand)]

    def embed(self, segments: list[list[int]]) -> tuple[Tensor, Tensor]:
        rows = nn.utils.rnn.pad_sequence([torch.tensor(rows) for rows in segments], batch_first=True, padding_value=-1)
        return self.embedded(self.words(rows.clamp(min=0)) + self.positions[: rows.shape[1]]), rows >= 0

    def forward(self, segments: list[list[int]]) -> tuple[Tensor, Tensor]:
        """For each piece, three logits of the message, three of a target and one of being a thing; and the mask."""
        states, mask = self.embed(segments)
        for layer in self.layers:
            states = layer(states, mask)
        with torch.autocast("cpu", enabled=False):
            return self.head(states.float()), mask
