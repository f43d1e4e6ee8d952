#!/usr/bin/env python3
"""Time searches in a large archive, beside Postgres's own text search and bm25s.

CORPORA holds a folder for each corpus. Their lines are shuffled into documents of about 200 words
in four languages, each with its own numbers and misspelt words; one in 200 has 20 such pages.
Needs `pip install bm25s psutil psycopg`.
"""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import bm25s  # type: ignore[import-untyped]
import psutil
from office import Office, free_port, load_corpus, new_office
from search_archive import Client, fill, serving, wait_for_index

SHARES = {"lexuz-latn": 35, "lexuz-cyrl": 20, "lexuz-ru": 20, "loksabha": 10, "news20": 10, "tobacco3482": 5}
LINE_WORDS = 14
PAGE_LINES = 16
WORD = re.compile(r"[^\W\d_]+")
TARGET_MS = 50
Parameters = dict[str, str]


class KeptOffice(Office):
    """One that an earlier run made."""

    def __init__(self, program: Path, home: Path) -> None:
        self.program, self.home, self.port = program.resolve(), home, free_port()
        self.configure("")


def documents(corpora: Path, count: int) -> Iterator[list[str]]:
    draw, subjects = random.Random(1), {}
    for name in SHARES:
        rows = load_corpus(corpora / name / "train.jsonl.gz")
        lines: dict[str, list[str]] = defaultdict(list)
        for row in rows:
            words = row["text"].split()
            starts = range(0, len(words), LINE_WORDS)
            lines[row["label"]] += [" ".join(words[at : at + LINE_WORDS]) for at in starts]
        subjects[name] = [lines[row["label"]] for row in rows]

    def page(subject: list[str]) -> str:
        lines = draw.choices(subject, k=PAGE_LINES)
        slip = draw.randrange(len(lines[-1]))
        lines[-1] = lines[-1][:slip] + draw.choice(lines[-2]) + lines[-1][slip + 1 :]
        lines.insert(1, f"№ {draw.randrange(100_000)} {draw.randint(1, 28)}.{draw.randint(1, 12):02}.2026")
        return "\n".join(lines)

    for name in draw.choices(list(SHARES), list(SHARES.values()), k=count):
        subject = draw.choice(subjects[name])
        yield [page(subject) for _ in range(20 if draw.random() < 0.005 else 1)]


def cpu_seconds() -> float:
    """Of this script, the daemon and its database."""
    script = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in (script, *script.children(recursive=True)))


def build(office: Office, corpora: Path, count: int) -> None:
    if not office.sql("SELECT count(*) FROM documents"):
        fill(office, documents(corpora, count), count)
    waiting = office.sql("SELECT count(*) FROM search_queue")
    started, spent = time.time(), cpu_seconds()
    wait_for_index(office)
    if waiting:
        each = 1000 * (cpu_seconds() - spent) / waiting
        print(f"indexed {waiting} documents in {time.time() - started:.0f} s; {each:.2f} ms of CPU each")
        office.sql("VACUUM ANALYZE")
    size = office.sql("SELECT pg_size_pretty(sum(size)) || ' in ' || count(*) FROM search_segments")
    print(f"{office.sql('SELECT count(*) FROM documents')} documents; an index of {size} segments")


def queries(office: Office, count: int) -> dict[str, list[Parameters]]:
    total, draw = office.sql("SELECT count(*) FROM documents"), random.Random(2)
    ids = [draw.randint(1, total) for _ in range(max(count, 500))]
    texts = [office.sql(f"SELECT text FROM pages WHERE document_id = {n} AND number = 1") for n in ids]
    pages = [WORD.findall(text.lower()) for text in texts]
    holders = Counter(word for words in pages for word in dict.fromkeys(words))
    commonest = [word for word, _ in holders.most_common(30)]
    last_year = str(datetime.now(UTC).date() - timedelta(days=365))
    filters = [{"category": "orders"}, {"group": "department"}, {"assignee": "tutor"}, {"state": "done"}]
    filters += [{"from": last_year}, {"source": "inbox"}]
    kinds: dict[str, list[Parameters]] = defaultdict(list)
    for number, words in zip(ids[:count], pages, strict=False):
        at, word = draw.randrange(len(words) - 3), draw.choice([word for word in words if len(word) >= 5])
        common = [word for word in words if word in commonest] or commonest
        for kind, query in {
            "1 to 4 words": " ".join(draw.choices(words, k=draw.randint(1, 4))),
            "commonest words": " ".join(draw.choices(common, k=draw.randint(1, 3))),
            "phrase": '"' + " ".join(words[at : at + draw.randint(2, 3)]) + '"',
            "prefix": word[: draw.randint(3, 5)] + "*",
            "exclusion": f"{word} -{draw.choice(commonest)}",
            "typo": word[:3] + word[4] + word[3] + word[5:],
            "file name": f"scan{number}.pdf",
        }.items():
            kinds[kind].append({"q": query})
        kinds["common, filtered"].append({"q": draw.choice(common), **draw.choice(filters)})
        kinds["common, grouped"].append({"q": draw.choice(common), "grouped": "true"})
    return kinds


def postgres(office: Office) -> Callable[[str], object]:
    """The same answer as ours: a count, and the best 20 with snippets."""
    office.sql(
        "CREATE TABLE IF NOT EXISTS peer AS"
        " SELECT document_id, number, to_tsvector('simple', text) AS terms FROM pages;"
        "CREATE INDEX IF NOT EXISTS peer_terms ON peer USING gin (terms); ANALYZE peer"
    )
    ranked = (
        "SELECT total, ts_headline('simple', text, query) FROM"
        " (SELECT document_id, number, query, count(*) OVER () AS total"
        "  FROM peer, websearch_to_tsquery('simple', %s) query WHERE terms @@ query"
        "  ORDER BY ts_rank(terms, query) DESC LIMIT 20) best JOIN pages USING (document_id, number)"
    )
    return lambda query: office.db and office.db.execute(ranked, [query], prepare=False).fetchall()


def bm25(office: Office) -> Callable[[str], object]:
    """In this process's memory, with no phrases, count, snippets or filters."""
    saved, quiet = office.home / "bm25s", {"show_progress": False}
    if not saved.exists():
        index, texts = bm25s.BM25(), office.sql("SELECT array_agg(text) FROM pages")
        index.index(bm25s.tokenize(texts, stopwords=[], **quiet), **quiet)
        index.save(saved)
    index = bm25s.BM25.load(saved)
    tokens = partial(bm25s.tokenize, stopwords=[], return_ids=False, **quiet)
    return lambda query: index.retrieve(tokens(query), k=20, **quiet)


def show(name: str, calls: Sequence[Callable[[], object]]) -> None:
    times, spent = [], cpu_seconds()
    for call in calls:
        started = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - started))
    cpu = 1000 * (cpu_seconds() - spent) / len(calls)
    figures = median(times), quantiles(times, n=20, method="inclusive")[-1], max(times), cpu
    print(f"{name:32}" + "".join(f"{figure:8.1f}" for figure in figures), flush=True)


def run_command(office: Office, query: str) -> None:
    subprocess.run([office.program, "search", query], cwd=office.home, check=True, capture_output=True)


def measure(office: Office, count: int, with_peers: bool) -> None:
    kinds, admin, member = queries(office, count), Client(office, "head"), Client(office, "tutor")
    mixed = random.Random(3).sample([query for kind in kinds.values() for query in kind], 3 * count)
    peers = {"ts_rank": postgres(office), "bm25s": bm25(office)} if with_peers else {}
    admin.get("/search", q="start")
    print(f"{'ms':32}  median     p95    most     CPU   target: p95 under {TARGET_MS} at 100,000 documents")
    for kind, asked in kinds.items():
        show(f"API, {kind}", [partial(admin.get, "/api/v1/search", **query) for query in asked])
        for name, peer in peers.items():
            if kind.endswith("words") or (kind, name) == ("phrase", "ts_rank"):
                show(f"  {name}", [partial(peer, query["q"]) for query in asked])
    show("API, all kinds, as a member", [partial(member.get, "/api/v1/search", **query) for query in mixed])
    show("page, all kinds", [partial(admin.get, "/search", **query) for query in mixed])
    plain = [query["q"] for query in mixed if len(query) == 1][: count // 2]
    show("command, unfiltered", [partial(run_command, office, query) for query in plain])
    ids = random.Random(4).sample(range(1, office.sql("SELECT count(*) FROM documents")), count)
    show("key terms and similar", [partial(admin.get, f"/documents/{number}/related") for number in ids])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("docroute", type=Path, help="a release build")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--queries", type=int, default=100, help="of each kind")
    parser.add_argument("--keep", type=Path, help="a folder in which the archive stays for later runs")
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    with ExitStack() as stack:
        if not args.keep:
            office = stack.enter_context(new_office(args.docroute))
        elif args.keep.exists():
            office = KeptOffice(args.docroute, args.keep.resolve())
        else:
            args.keep.mkdir(parents=True)
            office = Office(args.docroute, args.keep.resolve())
        pid = stack.enter_context(serving(office))
        build(office, args.corpora, args.documents)
        measure(office, args.queries, not args.no_peers)
        print(f"the daemon holds {psutil.Process(pid).memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
