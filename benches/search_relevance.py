#!/usr/bin/env python3
"""Known-item search beside Postgres's ts_rank and bm25s.

CORPORA holds a folder for each corpus, with train.jsonl.gz and test.jsonl.gz. One part of each is
indexed, and a few words of a random document are the query. That document, or one with the same
text, is the right answer. Needs `pip install bm25s PyStemmer psycopg`.
"""

from __future__ import annotations

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import bm25s  # type: ignore[import-untyped]
import Stemmer  # type: ignore[import-not-found]
from office import Office, load_corpus, new_office
from search_archive import Client, fill, serving, wait_for_index

# Neither peer has an Uzbek stemmer.
LANGUAGES = {
    "lexuz-latn": "simple",
    "lexuz-cyrl": "simple",
    "lexuz-ru": "russian",
    "loksabha": "english",
    "tobacco3482": "english",
    "reuters52": "english",
    "news20": "english",
}
UZBEK_ENDINGS = re.compile("(?<=....)(lar|лар)?(i|и)?(ning|ni|ga|dan|da|нинг|ни|га|дан|да)?$")
WORD = re.compile(r"[^\W\d_]{3,}")
DEPTH = 10
SIMILAR = 5

Engine = Callable[[str], list[int]]
Queries = list[tuple[str, int]]


class Corpus:
    def __init__(self, folder: Path, part: str) -> None:
        self.folder, self.part, self.language = folder, part, LANGUAGES[folder.name]
        self.rows = load_corpus(folder / f"{part}.jsonl.gz")
        self.texts = [row["text"].replace("\0", "") for row in self.rows]
        self.stemmer = None if self.language == "simple" else Stemmer.Stemmer(self.language)
        self.words = [WORD.findall(text.lower()) for text in self.texts]
        holders = Counter(word for words in self.words for word in set(words))
        # People do not search for these, in any language.
        self.commonest = {word for word, _ in holders.most_common(20)}
        self.forms = defaultdict(list)
        for word in sorted(holders):
            self.forms[self.stem(word)].append(word)

    def stem(self, word: str) -> str:
        return str(self.stemmer.stemWord(word)) if self.stemmer else UZBEK_ENDINGS.sub("", word, count=1)

    def queries(self, count: int) -> dict[str, Queries]:
        draw, kinds = random.Random(8), defaultdict(list)
        telling = [sorted(set(words) - self.commonest) for words in self.words]
        long_enough = [at for at, words in enumerate(telling) if len(words) >= 5]
        for at in draw.sample(long_enough, count):
            kinds["3 words"].append((" ".join(draw.sample(telling[at], 3)), at))
            start = draw.randrange(len(self.words[at]) - 3)
            kinds["4 in a row"].append((" ".join(self.words[at][start : start + 4]), at))
            forms = [draw.choice(self.forms[self.stem(word)]) for word in draw.sample(telling[at], 3)]
            kinds["any form"].append((" ".join(forms), at))
            wrong = draw.choice(telling[draw.choice(long_enough)])
            kinds["1 of 4 wrong"].append((" ".join([*draw.sample(telling[at], 3), wrong]), at))
        return kinds

    def queries_from(self, twin: Corpus, count: int) -> Queries:
        """From the same documents as they were published in the other script."""
        places = {row["id"]: at for at, row in enumerate(self.rows)}
        queries = twin.queries(count)["3 words"]
        return [(query.replace("ʻ", "'"), places[twin.rows[at]["id"]]) for query, at in queries]


def ts_rank(office: Office, corpus: Corpus) -> Engine:
    """All the words, or else any, which is kinder to it than either alone."""
    office.sql(
        f"CREATE TABLE peer AS SELECT document_id, to_tsvector('{corpus.language}', text) terms FROM pages;"
        "CREATE INDEX ON peer USING gin (terms); ANALYZE peer"
    )
    ranked = (
        "SELECT document_id - 1 FROM peer,"
        " CAST(replace(plainto_tsquery(%s::regconfig, %s)::text, '&', %s) AS tsquery) query"
        f" WHERE terms @@ query ORDER BY ts_rank(terms, query, 1) DESC LIMIT {DEPTH}"
    )

    def search(query: str) -> list[int]:
        assert office.db
        for operator in "&|":
            if rows := office.db.execute(ranked, (corpus.language, query, operator)).fetchall():
                break
        return [row[0] for row in rows]

    return search


def bm25(corpus: Corpus) -> Engine:
    stop_words = corpus.language if corpus.stemmer else []
    options = {"stopwords": stop_words, "stemmer": corpus.stemmer, "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(corpus.texts, **options), show_progress=False)

    def search(query: str) -> list[int]:
        tokens = bm25s.tokenize(query, return_ids=False, **options)
        found, scores = index.retrieve(tokens, k=DEPTH, show_progress=False)
        return [int(at) for at, score in zip(found[0], scores[0], strict=True) if score > 0]

    return search


def docroute(client: Client) -> Engine:
    return lambda query: [hit["id"] - 1 for hit in client.api("/search", q=query, limit=DEPTH)["hits"]]


def measure(engine: Engine, queries: Queries, texts: list[str]) -> list[float]:
    """Mean reciprocal rank, precision at 1 and recall at 10."""
    ranks = []
    for query, wanted in queries:
        right = (rank for rank, at in enumerate(engine(query), 1) if texts[at] == texts[wanted])
        ranks.append(1 / next(right, float("inf")))
    return [fmean(ranks), fmean(rank == 1 for rank in ranks), fmean(rank > 0 for rank in ranks)]


def compare_similar(client: Client, peer: Engine, corpus: Corpus, count: int) -> None:
    ours, theirs = [], []
    for at in random.Random(8).sample(range(len(corpus.rows)), count):
        related = client.api(f"/documents/{at + 1}/related")
        copies = {copy["id"] - 1 for copy in related["copy_of"] + related["copies"]}
        alike = [other for other in peer(corpus.texts[at]) if other != at and other not in copies]
        label = corpus.rows[at]["label"]
        ours += [corpus.rows[other["id"] - 1]["label"] == label for other in related["similar"]]
        theirs += [corpus.rows[other]["label"] == label for other in alike[:SIMILAR]]
    print(
        f"{corpus.folder.name:12} similar documents of the same category: {fmean(ours):.3f} of {len(ours)};"
        f" bm25s with the whole text as the query: {fmean(theirs):.3f} of {len(theirs)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("docroute", type=Path, help="a release build")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=LANGUAGES, default=list(LANGUAGES))
    parser.add_argument("--part", choices=["train", "test"], default="test", help="tune on train alone")
    parser.add_argument("--queries", type=int, default=300, help="of each kind, for each corpus")
    args = parser.parse_args()

    print(f"{'MRR, P@1, R@10':27}{'docroute':20}{'ts_rank':20}{'bm25s':20}target: the better peer's MRR")
    by_kind = defaultdict(list)
    for name in args.only:
        corpus = Corpus(args.corpora / name, args.part)
        kinds = corpus.queries(args.queries)
        if twin := {"lexuz-cyrl": "lexuz-latn", "lexuz-latn": "lexuz-cyrl"}.get(name):
            kinds["other script"] = corpus.queries_from(Corpus(args.corpora / twin, args.part), args.queries)
        with new_office(args.docroute) as office, serving(office):
            fill(office, ([text] for text in corpus.texts), len(corpus.texts))
            wait_for_index(office)
            client = Client(office, "head")
            engines = [docroute(client), ts_rank(office, corpus), bm25(corpus)]
            for kind, queries in kinds.items():
                figures = [measure(engine, queries, corpus.texts) for engine in engines]
                by_kind[kind].append(figures)
                show(name, kind, figures)
            compare_similar(client, engines[2], corpus, args.queries // 2)
    for kind, rows in by_kind.items():
        show(
            "mean", kind, [[fmean(row[engine][at] for row in rows) for at in range(3)] for engine in range(3)]
        )


def show(name: str, kind: str, figures: list[list[float]]) -> None:
    lead = figures[0][0] - max(figures[1][0], figures[2][0])
    cells = "   ".join(" ".join(f"{figure:.3f}" for figure in engine) for engine in figures)
    print(f"{name:12} {kind:13} {cells}   {lead:+.3f}", flush=True)


if __name__ == "__main__":
    main()
