#!/usr/bin/env python3
"""Measure `rules suggest`, `discover` and `rules replay` beside their targets and baselines.

CORPORA holds the folders loksabha, tobacco3482 and news20, each with train.jsonl.gz and
test.jsonl.gz, and the first two with rules/. Needs `pip install psycopg scikit-learn`.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from office import load_corpus, new_office, wait_until
from sklearn.cluster import KMeans  # type: ignore[import-untyped]
from sklearn.decomposition import TruncatedSVD  # type: ignore[import-untyped]
from sklearn.feature_extraction.text import TfidfVectorizer  # type: ignore[import-untyped]
from sklearn.metrics import normalized_mutual_info_score  # type: ignore[import-untyped]
from sklearn.preprocessing import normalize  # type: ignore[import-untyped]

# In percent.
ACCURACY_TARGETS = {"loksabha": 70, "tobacco3482": 68}
NMI_TARGETS = {"loksabha": "above 0.39", "tobacco3482": "above 0.44", "news20": "under 30 s"}
MOST_PHRASES = 22
IN_REVIEW = 1000
# As many as docroute reads of a text.
CHARACTERS = 6000


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s of CPU)"


@dataclass
class Run:
    output: str
    cost: Cost


def run(program: Path, *arguments: str | Path) -> Run:
    began, before = time.perf_counter(), os.times()
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(done.stdout, Cost(time.perf_counter() - began, cpu))


def accuracy(program: Path, rules: Path, test: Path, scratch: Path) -> float:
    """Of the rules with no model, in percent."""
    predictions = scratch / "predictions.jsonl"
    run(program, "evaluate", "--rules", rules, "--test", test, "--predictions", predictions)
    guesses = [json.loads(line)["category"] for line in predictions.read_text().splitlines()]
    pairs = zip(guesses, load_corpus(test), strict=True)
    return 100 * sum(guess == document["label"] for guess, document in pairs) / len(guesses)


def suggest(program: Path, corpus: Path, scratch: Path) -> None:
    rules, test = scratch / corpus.name, corpus / "test.jsonl.gz"
    cost = run(program, "rules", "suggest", "--train", corpus / "train.jsonl.gz", "--out", rules).cost
    most = max(len(tomllib.loads(file.read_text())["phrases"]) for file in rules.iterdir())
    print(
        f"suggest {corpus.name}: {accuracy(program, rules, test, scratch):.1f}% right "
        f"(target {ACCURACY_TARGETS[corpus.name]}%, its own rules/ "
        f"{accuracy(program, corpus / 'rules', test, scratch):.1f}%), "
        f"at most {most} phrases (target {MOST_PHRASES}), {cost}"
    )


def lsa_k_means(file: Path, classes: int) -> tuple[list[int], Cost]:
    began, cpu_began = time.perf_counter(), time.process_time()
    texts = [document["text"][:CHARACTERS] for document in load_corpus(file)]
    weights = TfidfVectorizer(sublinear_tf=True, min_df=2, max_df=0.5, stop_words="english")
    points = normalize(TruncatedSVD(100, random_state=0).fit_transform(weights.fit_transform(texts)))
    clusters = KMeans(classes, n_init=5, random_state=0).fit_predict(points)
    return list(clusters), Cost(time.perf_counter() - began, time.process_time() - cpu_began)


def discover(program: Path, corpus: Path, scratch: Path) -> None:
    train, pile = corpus / "train.jsonl.gz", scratch / "pile.jsonl"
    documents = load_corpus(train)
    labels = [document["label"] for document in documents]
    pile.write_text("".join(json.dumps({"text": document["text"]}) + "\n" for document in documents))
    found = run(program, "discover", pile, "--json")
    clusters = [json.loads(line)["cluster"] for line in found.output.splitlines()]
    theirs, their_cost = lsa_k_means(train, len(set(labels)))
    print(
        f"discover {corpus.name}, {len(labels)} documents (target {NMI_TARGETS[corpus.name]}): "
        f"NMI {normalized_mutual_info_score(labels, clusters):.3f}, {max(clusters)} groups, {found.cost}\n"
        f"  LSA and k-means, told of {len(set(labels))} classes: "
        f"NMI {normalized_mutual_info_score(labels, theirs):.3f}, {their_cost}"
    )


def replay(program: Path, corpus: Path, scratch: Path) -> None:
    train, few, many = corpus / "train.jsonl.gz", scratch / "few", scratch / "many"
    run(program, "rules", "suggest", "--train", train, "--max", "10", "--out", few)
    print(f"suggest {corpus.name}: {run(program, 'rules', 'suggest', '--train', train, '--out', many).cost}")
    replayed = run(program, "rules", "replay", many, "--against", few, "--train", train)
    print(f"replay {corpus.name} (target: seconds): {replayed.cost}. {replayed.output.splitlines()[-1]}")
    print(f"report {corpus.name}: {run(program, 'rules', 'report', '--rules', many, '--train', train).cost}")


def pages(program: Path, corpus: Path, rules: Path) -> None:
    """The same tools in the web app, with the training file confirmed and test documents in review."""
    with new_office(program) as office:
        shutil.rmtree(office.home / "rules")
        shutil.copytree(rules, office.home / "rules")
        for number, document in enumerate(load_corpus(corpus / "test.jsonl.gz")[::7][:IN_REVIEW]):
            (office.inbox / f"{number}.txt").write_text(document["text"])
        with office.running():
            wait_until(
                lambda: office.sql("SELECT count(*) FROM documents WHERE state = 'review'") >= IN_REVIEW
            )
            assert office.db
            with office.db.cursor().copy("COPY examples (sha256, text, category) FROM STDIN") as copy:
                for number, document in enumerate(load_corpus(corpus / "train.jsonl.gz")):
                    copy.write_row(
                        (number.to_bytes(32), document["text"].replace("\0", ""), document["label"])
                    )
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            site = f"http://127.0.0.1:{office.port}"
            browser.addheaders = [("Origin", site)]
            browser.open(office.run("people", "link", "head").strip()).read()
            file = min(rules.iterdir())
            edit = urlencode({"file": file.name, "text": file.read_text() + "edited = 10\n"}).encode()
            forms = {"/rules/check": edit, "/rules/replay": edit}
            for path in (*forms, "/rules/report", "/rules/suggestions", "/groups"):
                began = time.perf_counter()
                with browser.open(site + path, forms.get(path)) as answer:
                    size = len(answer.read())
                    assert answer.url == site + path
                print(f"page {path}: {time.perf_counter() - began:.3f} s, {size // 1000} kB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("corpora", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program, scratch = options.binary.resolve(), Path(folder)
        for name in ACCURACY_TARGETS:
            suggest(program, options.corpora / name, scratch)
        for name in NMI_TARGETS:
            discover(program, options.corpora / name, scratch)
        replay(program, options.corpora / "news20", scratch)
        pages(program, options.corpora / "news20", scratch / "many")


if __name__ == "__main__":
    main()
