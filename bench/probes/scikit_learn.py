"""Prints the seconds that scikit-learn takes to fit word and bigram counts and a logistic regression to a JSON file."""

import json
import sys
import time

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

with open(sys.argv[1], encoding="utf-8") as file:
    examples = json.load(file)
texts = [example["text"] for example in examples]
labels = [example["label"] for example in examples]

pipeline = make_pipeline(
    CountVectorizer(ngram_range=(1, 2)), LogisticRegression(class_weight="balanced", max_iter=1000)
)
with threadpool_limits(1):
    start = time.perf_counter()
    pipeline.fit(texts, labels)
    print(time.perf_counter() - start)
