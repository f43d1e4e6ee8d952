#!/usr/bin/env python3
"""Measure what learning costs: CPU beside a scikit-learn baseline, memory, growth, and a decision.

CORPORA holds a folder for each corpus, with train.jsonl.gz and test.jsonl.gz. BASELINES is the script
that prints a tab-separated `train_cpu_s` for `CORPUS --recipe multiview`. Needs `psycopg`, and what that
script needs.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from office import load_corpus

CORPORA = ["tobacco3482", "loksabha", "lexuz-latn", "lexuz-ru", "reuters52", "gutenberg-lcc", "news20"]
TWO_PAGES = 6000
Document = dict[str, str]


def compare(program: Path, learners: str, *options: str | Path) -> list[dict[str, Any]]:
    command = [program, "evaluate", "--json", "--compare", learners, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def save(file: Path, documents: Iterable[Document]) -> Path:
    with file.open("w") as lines:
        lines.writelines(json.dumps(document) + "\n" for document in documents)
    return file


def spliced(corpus: list[Document], least_length: int) -> Iterator[Document]:
    """Endless new texts from runs of one category's words. One word in a hundred is new, or the
    vocabulary would stop growing, as no real archive's does."""
    chance = random.Random(0)
    texts = defaultdict(list)
    for document in corpus:
        texts[document["label"]].append(document["text"].split(" "))
    while True:
        model = chance.choice(corpus)
        text = ""
        while len(text) < max(least_length, len(model["text"])):
            words = chance.choice(texts[model["label"]])
            start = chance.randrange(len(words))
            text += " ".join(words[start : start + 25]) + " "
            if chance.random() < 0.25:
                text += "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=7)) + " "
        yield {"label": model["label"], "text": text[:TWO_PAGES]}


def training(program: Path, corpora: Path, baselines: Path) -> None:
    print("Training with calibration (target: 5 times less CPU than multiview; under 1,000 MB on news20)")
    for name in CORPORA:
        command: list[str | Path] = [sys.executable, baselines, corpora / name, "--recipe", "multiview"]
        table = subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "1"}, text=True)
        theirs = float(next(csv.DictReader(table.splitlines(), delimiter="\t"))["train_cpu_s"])
        [ours] = compare(program, "svm", "--train", corpora / name / "train.jsonl.gz")
        print(
            f"  {name:14} {ours['cpu_seconds']:5.2f} s against {theirs:5.2f} s: "
            f"{theirs / ours['cpu_seconds']:4.1f} times less, {ours['peak_megabytes']} MB",
            flush=True,
        )


def growth(program: Path, corpora: Path, scratch: Path) -> None:
    print("Growth, on texts spliced from news20 (target: about linear)")
    documents = list(islice(spliced(load_corpus(corpora / "news20/train.jsonl.gz"), 0), 100_000))
    for size in (12_500, 25_000, 50_000, 100_000):
        [ours] = compare(program, "svm", "--train", save(scratch / "train.jsonl", documents[:size]))
        seconds = ours["cpu_seconds"]
        each = f"{1000 * seconds / size:.2f} ms each"
        print(f"  {size:7,} documents: {seconds:5.1f} s, {each}, {ours['peak_megabytes']} MB", flush=True)


def deciding(program: Path, corpora: Path, scratch: Path) -> None:
    print(f"A decision with its reasons, on {TWO_PAGES:,} characters (target: under 2 ms)")
    for name in ("tobacco3482", "loksabha", "news20"):
        corpus = corpora / name
        texts = islice(spliced(load_corpus(corpus / "test.jsonl.gz"), TWO_PAGES), 1000)
        options: list[str | Path] = [
            "--train",
            corpus / "train.jsonl.gz",
            "--test",
            save(scratch / "test.jsonl", texts),
        ]
        options += ["--rules", corpus / "rules"] if (corpus / "rules").exists() else []
        [ours] = compare(program, "svm", *options)
        print(f"  {name:14} {ours['decision_milliseconds']:.2f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, metavar="BINARY")
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("baselines", type=Path, metavar="BASELINES")
    parts = ["training", "growth", "deciding"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    program = args.program.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        if "training" in args.only:
            training(program, args.corpora, args.baselines)
        if "growth" in args.only:
            growth(program, args.corpora, Path(scratch))
        if "deciding" in args.only:
            deciding(program, args.corpora, Path(scratch))


if __name__ == "__main__":
    main()
