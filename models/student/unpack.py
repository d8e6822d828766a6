"""Reads the shipped encoder back into PyTorch, as the stage `shipped`: the reverse of export.py."""

import json
import struct
from pathlib import Path

import torch
from encoder import FOLDER, GROUP, HEADS, KEPT_PAIRS, UNITS, WIDTH, Encoder
from torch import Tensor, nn

TYPES = {"Uint8Array": torch.uint8, "Int8Array": torch.int8, "Float32Array": torch.float32}


def read_arrays(path: Path) -> tuple[int, dict[str, Tensor]]:
    """The number of layers, and the encoder's arrays. src/model/format.ts describes the file."""
    file = bytearray(path.read_bytes())
    header_end = 24 + struct.unpack_from("<I", file, 20)[0]
    parts = json.loads(file[24:header_end])["scorer"]["encoder"]
    first = -(-header_end // 8) * 8
    return parts.pop("layers"), {
        name: torch.frombuffer(file, dtype=TYPES[part["$array"]], count=part["length"], offset=first + part["offset"])
        for name, part in parts.items()
    }


@torch.no_grad()
def main() -> None:
    layers, arrays = read_arrays(Path("models/accurate.swm"))

    def take(name: str, count: int) -> Tensor:
        taken, arrays[name] = arrays[name][:count], arrays[name][count:]
        return taken

    def fill(*targets: Tensor) -> None:
        for target in targets:
            target.copy_(take("floats", target.numel()).view_as(target))

    def widened(linear: nn.Linear) -> Tensor:
        groups = linear.out_features // GROUP
        pairs = torch.zeros(groups, WIDTH // 2, GROUP, 2, dtype=torch.int8)
        kept = take("kept", groups * KEPT_PAIRS).view(groups, -1).long()
        pairs[torch.arange(groups).unsqueeze(1), kept] = take("weights", kept.numel() * GROUP * 2).view(
            groups, -1, GROUP, 2
        )
        return pairs

    encoder = Encoder(len(arrays["wordSteps"]), layers)
    halves = arrays["words"].view(-1, 1, 4)
    levels = torch.cat([halves & 15, halves >> 4], 1).view(-1, WIDTH)
    encoder.words.weight.copy_((levels - 7.5) * arrays["wordSteps"].unsqueeze(1))
    fill(encoder.positions, *encoder.embedded.parameters())
    for layer in encoder.layers:
        for maps, norm in (
            ([layer.attend, layer.merge], layer.merged),
            ([layer.expand, layer.contract], layer.contracted),
        ):
            for linear in maps:
                tiles = (
                    take("weights", WIDTH * UNITS).view(-1, UNITS, 32) if linear is layer.contract else widened(linear)
                )
                levels = tiles.transpose(1, 2).reshape_as(linear.weight)
                linear.weight.copy_(levels * take("floats", len(levels)).unsqueeze(1))
                fill(linear.bias)
            fill(*norm.parameters())
        for scaled in layer.attend.parameters():
            scaled[:WIDTH] *= (WIDTH / HEADS) ** 0.5
    for name, outputs in (("message", [0, 1, 2, 6]), ("target", [3, 4, 5, 6])):
        encoder.head.weight[outputs] = take(name, 4 * WIDTH).view(4, WIDTH)
        encoder.head.bias[outputs] = arrays[name]
    FOLDER.mkdir(parents=True, exist_ok=True)
    torch.save({"weights": encoder.state_dict()}, FOLDER / "shipped.pt")


if __name__ == "__main__":
    main()
