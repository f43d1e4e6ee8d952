#!/usr/bin/env python3
"""Give whole articles a Library of Congress class, having learned only from catalogue titles.

    examples/catalogue.py titles.jsonl article.pdf

Each line of the catalogue is like {"text": "A treatise on the steam engine", "label": "T"}. A model of
titles has never met a long text, so the article is cut into passages the size of a title, and they vote.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

TITLE_LENGTH = 100
CLASSES = {
    "A": "General works",
    "B": "Philosophy, psychology, religion",
    "C": "Auxiliary sciences of history",
    "D": "World history",
    "E": "History of the United States",
    "F": "Local history of the Americas",
    "G": "Geography, anthropology, recreation",
    "H": "Social sciences",
    "J": "Political science",
    "K": "Law",
    "L": "Education",
    "M": "Music",
    "N": "Fine arts",
    "P": "Language and literature",
    "Q": "Science",
    "R": "Medicine",
    "S": "Agriculture",
    "T": "Technology",
    "U": "Military science",
    "V": "Naval science",
    "Z": "Bibliography, library science",
}


def run(*command: str | Path) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def votes(program: str, catalogue: Path, learner: str, texts: list[str]) -> list[Counter[str]]:
    """For each text, what its passages give to each class."""
    tallies: list[Counter[str]] = [Counter() for _ in texts]
    with tempfile.TemporaryDirectory() as scratch:
        passages, predictions = Path(scratch, "passages.jsonl"), Path(scratch, "predictions.jsonl")
        with passages.open("w") as lines:
            for number, text in enumerate(texts):
                for passage in textwrap.wrap(text, TITLE_LENGTH) or [""]:
                    print(json.dumps({"id": number, "text": passage}), file=lines)
        files: list[str | Path] = ["--train", catalogue, "--test", passages, "--predictions", predictions]
        run(program, "evaluate", "--learner", learner, *files)
        for guess in map(json.loads, predictions.read_text("utf-8").splitlines()):
            if guess["category"]:
                # Squared, so that a few telling passages outvote many vague ones.
                tallies[guess["id"]][guess["category"].upper()] += round(1000 * guess["confidence"] ** 2)
    return [+tally for tally in tallies]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("catalogue", type=Path, help="JSON Lines, plain or gzipped")
    parser.add_argument("articles", type=Path, nargs="+", help="any files that docroute reads")
    parser.add_argument("--learner", default="svm")
    parser.add_argument("--docroute", default="docroute", help="the program")
    args = parser.parse_args()
    texts = [run(args.docroute, "extract", article) for article in args.articles]
    for article, tally in zip(args.articles, votes(args.docroute, args.catalogue, args.learner, texts)):
        print(f"{article}:" if tally else f"{article}: nothing in it is like a title of the catalogue")
        for letter, count in tally.most_common(3):
            print(f"  {count / tally.total():4.0%}  {letter}  {CLASSES.get(letter, '')}")


if __name__ == "__main__":
    main()
