"""Eight-bit matrix products, which a CPU does twice as fast as 16-bit ones."""

from collections.abc import Callable

import torch
from torch import Tensor, nn


def to_bytes(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp(min=1e-8) / 127
    return (rows / scales).round_().to(torch.int8), scales


class ByteLinear(nn.Module):
    """A few of RoBERTa's channels dwarf the rest, so each is centred and scaled first (Xiao et al. 2023)."""

    def __init__(self, linear: nn.Linear, inputs: Tensor) -> None:
        super().__init__()
        centre = inputs.median(0).values
        spread = (inputs - centre).abs().amax(0).clamp(min=0.05)
        self.gain = (linear.weight.abs().amax(0) / spread).sqrt()
        self.shift = -centre * self.gain
        self.weights, scales = to_bytes(linear.weight / self.gain)
        self.scales = scales.T
        self.offset = linear.bias + linear.weight @ centre

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = to_bytes(torch.addcmul(self.shift, inputs.flatten(0, -2).float(), self.gain))
        sums = torch._int_mm(rows, self.weights.T).float().mul_(scales)
        return torch.addcmul(self.offset, sums, self.scales, out=sums).unflatten(0, inputs.shape[:-1])


@torch.no_grad()
def quantise(layers: nn.Module, run_sample: Callable[[], object]) -> None:
    """Replaces the linear maps in `layers`. `run_sample` passes typical texts through them."""
    seen: dict[nn.Module, list[Tensor]] = {module: [] for module in layers.modules() if isinstance(module, nn.Linear)}
    for linear in seen:
        linear.register_forward_pre_hook(lambda module, inputs: seen[module].append(inputs[0].flatten(0, -2).float()))
    with torch.autocast("cpu", torch.bfloat16):
        run_sample()
    for name, module in list(layers.named_modules()):
        if module in seen:
            layers.set_submodule(name, ByteLinear(module, torch.cat(seen.pop(module))))
