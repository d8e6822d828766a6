"""Labels texts with the fine-tuned teacher. Usage: label.py TEACHER_FOLDER OUTPUT_FILE

It appends six bytes for each text: the CRC-32 of its UTF-8, then the log odds of positive and of negative against
neutral, in sixteenths, as signed bytes. The most useful texts come first, and a stopped run goes on where it was.
"""

import random
import re
import struct
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy
import onnxruntime
import torch
from corpora import DATA, SOURCES, clean, fingerprint, held_out_fingerprints, read_labelled, read_lines
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

RECORD = struct.Struct("<Ibb")
STEPS_PER_NAT = 16
MOST_TOKENS = 64
CHUNK = 4096
BATCH_TOKENS = 400
LEAST_WORD_COUNT = 2

LABELLED = [name for files, _ in SOURCES.values() for name in files] + ["vader/movie", "vader/nyt"]
# A text's place in the queue is random, up to this number: captions and disaster reports teach least.
LATENESS = {"tweeteval-emoji": 6, "semeval2018-emoji-trial": 6, "crisislex-t6": 4, "sentiment140": 1.5, "sarcasm": 1.5}


def queue() -> list[str]:
    sets = {path.name: read_lines(path) for path in sorted(DATA.glob("unlabelled/*.txt.gz"))}
    sets |= {name: [text for text, _ in read_labelled(DATA / f"messages/{name}.tsv")] for name in LABELLED}
    held_out = held_out_fingerprints()
    random.seed(1)
    places: dict[str, float] = {}
    for name, texts in sets.items():
        lateness = next((value for prefix, value in LATENESS.items() if name.startswith(prefix)), 1)
        places |= {text: random.random() * lateness for text in texts if fingerprint(text) not in held_out}
    # Single words come first: they are cheap, and they give the polarity of words too rare to learn from texts.
    counts = Counter(word for text in places for word in re.findall(r"(?<![@#\w])[a-z]{3,20}\b", clean(text).lower()))
    words = [word for word, count in counts.most_common() if count >= LEAST_WORD_COUNT and word not in held_out]
    return list(dict.fromkeys(words + sorted(places, key=places.__getitem__)))


def quantised_session(folder: Path) -> onnxruntime.InferenceSession:
    """Eight-bit weights make labelling several times faster on a CPU."""
    if not (folder / "int8.onnx").exists():
        model = AutoModelForSequenceClassification.from_pretrained(folder, attn_implementation="eager").eval()
        axes = {"ids": {0: "batch", 1: "token"}}
        sample = (torch.full((2, 8), 5),)
        torch.onnx.export(model, sample, folder / "float.onnx", input_names=["ids"], dynamic_axes=axes, dynamo=False)
        quantize_dynamic(folder / "float.onnx", folder / "int8.onnx", ["MatMul"], per_channel=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(folder / "int8.onnx", options)


def logits_of(texts: list[str], tokenizer: AutoTokenizer, session: onnxruntime.InferenceSession) -> numpy.ndarray:
    """Only texts of one length share a batch, so nothing is padded."""
    ids = tokenizer([clean(text) for text in texts], truncation=True, max_length=MOST_TOKENS).input_ids
    logits = numpy.zeros((len(texts), 3))
    for length in {len(row) for row in ids}:
        rows = [index for index, row in enumerate(ids) if len(row) == length]
        size = BATCH_TOKENS // length
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            logits[batch] = session.run(None, {"ids": numpy.array([ids[index] for index in batch])})[0]
    return logits


def main(folder: Path, output: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    session = quantised_session(folder)
    with output.open("ab") as file:
        done = {checksum for checksum, _, _ in RECORD.iter_unpack(output.read_bytes())}
        texts = [text for text in queue() if zlib.crc32(text.encode()) not in done]
        for start in range(0, len(texts), CHUNK):
            chunk = texts[start : start + CHUNK]
            logits = logits_of(chunk, tokenizer, session)
            odds = (STEPS_PER_NAT * (logits[:, [0, 2]] - logits[:, [1]])).round().clip(-127, 127).astype(int)
            file.write(b"".join(RECORD.pack(zlib.crc32(t.encode()), *o) for t, o in zip(chunk, odds, strict=True)))
            file.flush()
            print(f"{start + len(chunk)}/{len(texts)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
