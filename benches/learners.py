#!/usr/bin/env python3
"""Compare the learners on the test files of public corpora, without rules, and print Markdown rows.

CORPORA is as for learning.py. Each cell has the accuracy, the share routed and the precision of that
share. The networks take minutes on each corpus, so they run only if named. Needs scikit-learn, whose
decision tree is the baseline for ours, and `psycopg`.
"""

from __future__ import annotations

import argparse
import statistics
from pathlib import Path
from typing import Any

from learning import CORPORA, compare
from office import load_corpus
from sklearn.feature_extraction.text import TfidfVectorizer  # type: ignore[import-untyped]
from sklearn.pipeline import make_pipeline  # type: ignore[import-untyped]
from sklearn.tree import DecisionTreeClassifier  # type: ignore[import-untyped]


def cell(result: dict[str, Any]) -> str:
    if "error" in result:
        return str(result["error"])
    routed = f"{100 * result['routed']:.0f} at {100 * result['precision']:.1f}" if result["routed"] else "0"
    cost = f"{result['cpu_seconds']:.1f} s, {result['peak_megabytes']} MB"
    return f"{100 * result['accuracy']:.1f} / {routed} ({cost})"


def baseline_tree(corpus: Path) -> float:
    """The mean accuracy over three seeds."""
    train, test = (load_corpus(corpus / f"{part}.jsonl.gz") for part in ("train", "test"))
    accuracies = []
    for seed in range(3):
        tree = make_pipeline(TfidfVectorizer(sublinear_tf=True), DecisionTreeClassifier(random_state=seed))
        tree.fit([one["text"] for one in train], [one["label"] for one in train])
        accuracies.append(float(tree.score([one["text"] for one in test], [one["label"] for one in test])))
    return statistics.mean(accuracies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, metavar="BINARY")
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("--learners", default="svm,bayes,knn,ensemble,tree,kernel-svm")
    parser.add_argument("--only", nargs="+", default=CORPORA, metavar="CORPUS")
    parser.add_argument("--cross-validate", action="store_true", help="use the training files alone")
    args = parser.parse_args()
    print("| Corpus |", " | ".join(args.learners.split(",")), "|")
    for name in args.only:
        corpus = args.corpora / name
        options: list[str | Path] = ["--train", corpus / "train.jsonl.gz"]
        options += [] if args.cross_validate else ["--test", corpus / "test.jsonl.gz"]
        # A process each, so that none inherits the memory of another.
        results = [compare(args.program.resolve(), one, *options)[0] for one in args.learners.split(",")]
        print(f"| {name} |", " | ".join(map(cell, results)), "|", flush=True)
    if "tree" in args.learners and "tobacco3482" in args.only and not args.cross_validate:
        print(f"scikit-learn's tree on tobacco3482: {100 * baseline_tree(args.corpora / 'tobacco3482'):.1f}")


if __name__ == "__main__":
    main()
