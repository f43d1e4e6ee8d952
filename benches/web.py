#!/usr/bin/env python3
"""Time the pages, the API and uploads, with many documents stored and OCR running on every core.

CORPUS is a folder with train.jsonl.gz, test.jsonl.gz and rules/, as for daemon.py, which this needs
the packages of. Every document is uploaded, read and routed by the daemon. The times are taken
twice: as loaded, which is the worst case, with everything received today and waiting in review or
in one person's queue; and after ageing, spread over a year and with that queue's older part done.
"""

from __future__ import annotations

import argparse
import http.client
import json
import random
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from office import Office, new_office, wait_until

from daemon import SAMPLES, Bench, distinct, scanned_pdf, two_page_texts

TARGET_MS = 50
BATCH = 500
CHARACTERS = 1500
AGEING = """
    UPDATE documents SET received_at = now() - (last - id) * interval '365 days' / last,
        due_on = current_date + 7 - ((last - id) * 365 / last)::integer,
        state = CASE WHEN state = 'assigned' AND id < 0.97 * last THEN 'done' ELSE state END
    FROM (SELECT max(id) AS last FROM documents) newest WHERE state <> 'received'
"""
CLERKS_PAGES = [
    "/review",
    "/review?list=automatic",
    "/review?list=overdue",
    "/review/{id}",
    "/documents/{id}",
    "/arrivals",
    "/register",
    "/register?cursor={id}",
    "/register?category=orders&state=done",
    "/register?source=inbox",
    "/dashboard",
    "/dashboard?days=90",
    "/people",
]
MEMBERS_PAGES = ["/queue", "/queue?list=done", "/register", "/account"]
API = ["/documents", "/documents?order=due&open=true", "/documents/{id}", "/documents/{id}/text"]


class Client:
    """One person on one kept-alive connection."""

    def __init__(self, office: Office, login: str) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", office.port)
        link = office.run("people", "link", login).strip()
        self.connection.request("GET", link[link.index("/welcome/") :])
        with self.connection.getresponse() as welcome:
            cookie = welcome.headers["set-cookie"].split(";")[0]
        self.headers = {"cookie": cookie, "sec-fetch-site": "same-origin"}

    def ask(self, path: str, body: bytes | None = None, kind: str = "application/json") -> bytes:
        method = "GET" if body is None else "POST"
        self.connection.request(method, path, body, self.headers | {"content-type": kind})
        with self.connection.getresponse() as answer:
            content = answer.read()
            assert answer.status < 400, (path, answer.status, content[:500])
        return content

    def upload(self, name: str, files: Sequence[bytes]) -> list[int]:
        head = f'--cut-here\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = b"".join(head.encode() + file + b"\r\n" for file in files) + b"--cut-here--\r\n"
        arrivals = self.ask("/api/v1/documents", body, "multipart/form-data; boundary=cut-here")
        return [arrival["document"] for arrival in json.loads(arrivals)]


class WebBench:
    def __init__(self, office: Office, pdfs: list[bytes], requests: int) -> None:
        self.office, self.pdfs, self.requests = office, pdfs, requests
        self.clerk, self.member = Client(office, "head"), Client(office, "tutor")
        self.scan = scanned_pdf(SAMPLES / "prikaz-58.jpg", 1)
        self.draw = random.Random(1)

    def load(self, corpus: Path, documents: int) -> None:
        texts, started = two_page_texts(corpus / "test.jsonl.gz"), time.time()
        for first in range(0, documents, BATCH):
            batch = enumerate(islice(texts, min(BATCH, documents - first)), first)
            self.clerk.upload("letter.txt", [f"{n}\n{text[:CHARACTERS]}".encode() for n, (_, text) in batch])
        uploaded = time.time() - started
        pending = "SELECT EXISTS (TABLE jobs) OR EXISTS (TABLE search_queue)"
        wait_until(lambda: not self.office.sql(pending), every=0.5, patience=3600)
        print(
            f"{documents} text files, {BATCH} a request: stored in {uploaded:.0f} s, "
            f"routed and indexed in {time.time() - started:.0f} s"
        )

    def scans_waiting(self) -> int:
        return int(self.office.sql("SELECT count(*) FROM jobs"))

    def measure(self, name: str, request: Callable[[], object], target: int | None = TARGET_MS) -> None:
        times = []
        for _ in range(self.requests):
            if self.scans_waiting() < 20:
                self.clerk.upload("scan.pdf", [distinct(self.scan) for _ in range(40)])
                time.sleep(1)
            started = time.perf_counter()
            request()
            times.append(1000 * (time.perf_counter() - started))
            # People do not click without a pause, and the OCR takes the core back in each.
            time.sleep(0.01)
        slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
        verdict = "" if target is None else f"  {'within' if slow < target else 'MISSES'} {target} ms"
        print(f"  {name:<52} median {statistics.median(times):6.1f}  p95 {slow:6.1f}{verdict}", flush=True)

    def measure_get(self, who: str, client: Client, path: str, documents: int) -> None:
        self.measure(f"{who} {path}", lambda: client.ask(path.format(id=self.draw.randint(1, documents))))

    def reading(self, title: str, documents: int) -> None:
        self.office.sql("VACUUM ANALYZE")
        print(f"{title}, in ms:")
        for path in CLERKS_PAGES:
            self.measure_get("clerk", self.clerk, path, documents)
        for path in MEMBERS_PAGES:
            self.measure_get("member", self.member, path, documents)
        for path in API:
            self.measure_get("clerk", self.clerk, f"/api/v1{path}", documents)
        self.measure_get("member", self.member, "/api/v1/documents", documents)

    def changing(self, documents: int) -> None:
        print("files and changes, in ms:")
        pdfs, uploaded = iter(self.pdfs), []
        self.measure(
            "upload a two-page PDF",
            lambda: uploaded.extend(self.clerk.upload("a.pdf", [distinct(next(pdfs))])),
            None,
        )
        self.measure(
            "draw its first page", lambda: self.clerk.ask(f"/documents/{uploaded.pop()}/pages/1"), None
        )
        for name, path in [
            ("export a month", f"/register.xlsx?from={self.office.sql('SELECT current_date - 30')}"),
            ("export everything", "/register.xlsx"),
        ]:
            started = time.perf_counter()
            size = len(self.clerk.ask(path)) / 1e6
            print(f"  {name:<52} once   {1000 * (time.perf_counter() - started):6.0f}  {size:.1f} MB")
        # Last, because confirmations start a training, which then runs beside the OCR.
        form, ids = "application/x-www-form-urlencoded", iter(range(documents, 0, -1))
        self.measure(
            "confirm at the desk", lambda: self.clerk.ask(f"/review/{next(ids)}", b"category=orders", form)
        )
        batch = {"documents": [{"id": id} for id in islice(ids, 50)], "category": "orders"}
        started = time.perf_counter()
        self.clerk.ask("/api/v1/confirm", json.dumps(batch).encode())
        print(f"  {'confirm 50 at once':<52} once   {1000 * (time.perf_counter() - started):6.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("docroute", type=Path, help="a release build")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=60, help="for each line of the report")
    args = parser.parse_args()
    with new_office(args.docroute) as office:
        pdfs = Bench(office, args.corpus).pdfs
        with office.running():
            wait_until(lambda: "the web app is at" in office.log())
            bench = WebBench(office, pdfs, args.requests)
            bench.load(args.corpus, args.documents)
            bench.reading("as loaded", args.documents)
            office.sql(AGEING)
            bench.reading("aged", args.documents)
            bench.changing(args.documents)


if __name__ == "__main__":
    main()
