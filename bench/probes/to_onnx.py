"""Converts the peers of the `transformer` suite to ONNX with eight-bit weights: DistilBERT, and our own encoder."""

import sys
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

sys.path.insert(0, "models/student")
import unpack
from encoder import Encoder

FOLDER = Path(".cache/bench/onnx")
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


class OneMessage(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = Encoder.load("shipped")

    def forward(self, rows: Tensor) -> Tensor:
        states = self.encoder.embedded(self.encoder.words(rows) + self.encoder.positions[: rows.shape[1]])
        for layer in self.encoder.layers:
            states = layer(states, rows >= 0)
        return self.encoder.head(states.mean(1))[:, :3].softmax(1)


def convert(model: nn.Module, inputs: list[str], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    sample = tuple(torch.ones(2, 8, dtype=torch.long) for _ in inputs)
    axes = {name: {0: "batch", 1: "piece"} for name in inputs}
    torch.onnx.export(
        model.eval(), sample, path, input_names=inputs, output_names=["logits"], dynamic_axes=axes, dynamo=False
    )
    quantize_dynamic(path, path, ["MatMul"], per_channel=True)


unpack.main()
convert(OneMessage(), ["rows"], FOLDER / "encoder.onnx")
distilbert = AutoModelForSequenceClassification.from_pretrained(DISTILBERT, attn_implementation="eager")
convert(distilbert, ["input_ids", "attention_mask"], FOLDER / "DistilBERT-SST-2/onnx/model_quantized.onnx")
distilbert.config.save_pretrained(FOLDER / "DistilBERT-SST-2")
AutoTokenizer.from_pretrained(DISTILBERT).save_pretrained(FOLDER / "DistilBERT-SST-2")
