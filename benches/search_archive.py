"""What the search benchmarks share: documents put straight into the database, and the API."""

from __future__ import annotations

import hashlib
import json
import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from office import Office, wait_until

YEARS = 5


def fill(office: Office, documents: Iterable[list[str]], total: int) -> None:
    """Stores each list of pages as a routed document, numbered from 1, and queues it for the index."""
    assert office.db
    categories = sorted(rule.stem for rule in (office.home / "rules").rglob("*.toml"))
    people, draw, now = office.sql("SELECT array_agg(id) FROM people"), random.Random(1), datetime.now(UTC)
    columns = "register_year, register_number, sha256, size, file_name, source, received_at, category, state"
    numbered = enumerate(documents, 1)
    with office.db.transaction(), office.db.cursor() as cursor:
        while batch := list(islice(numbered, 20_000)):
            with cursor.copy(f"COPY documents ({columns}, assignee_id, routed_by) FROM STDIN") as copy:
                for number, _ in batch:
                    day = now - timedelta(days=365 * YEARS * (1 - number / total))
                    file = (hashlib.sha256(b"%d" % number).digest(), 1, f"scan{number}.pdf", "inbox")
                    state = "done" if draw.random() < 0.95 else "assigned"
                    place = (draw.choice(categories), state, draw.choice(people), "person")
                    copy.write_row((day.year, number, *file, day, *place))
            with cursor.copy("COPY pages (document_id, number, text, method) FROM STDIN") as copy:
                for number, pages in batch:
                    for page, text in enumerate(pages, 1):
                        copy.write_row((number, page, text.replace("\0", ""), "text_layer"))
        cursor.execute(
            "INSERT INTO assignments (document_id, person_id, is_copy)"
            " SELECT id, assignee_id, false FROM documents;"
            "INSERT INTO register SELECT register_year, max(register_number) FROM documents GROUP BY 1;"
            "INSERT INTO search_queue (document_id) SELECT id FROM documents ORDER BY id;"
            "ANALYZE documents, pages, assignments"
        )


def wait_for_index(office: Office) -> None:
    """Until nothing waits, and no merge has been under way for a moment."""
    idle = (
        "SELECT NOT EXISTS (SELECT FROM search_queue UNION ALL SELECT FROM search_erasures"
        " UNION ALL SELECT FROM pg_locks WHERE locktype = 'advisory')"
    )
    for _ in range(3):
        wait_until(lambda: office.sql(idle) or "WARN search" in office.log(), every=0.5, patience=7200)
    assert "WARN search" not in office.log(), office.log()


class Client:
    """One person on one connection."""

    def __init__(self, office: Office, login: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", office.port)
        token, link = (office.run("people", kind, login).strip() for kind in ("token", "link"))
        self.connection.request("GET", link[link.index("/welcome/") :])
        with self.connection.getresponse() as welcome:
            welcome.read()
            cookie = welcome.headers["set-cookie"].split(";")[0]
        self.program, self.browser = {"authorization": f"Bearer {token}"}, {"cookie": cookie}

    def get(self, path: str, **parameters: str | int) -> bytes:
        headers = self.program if path.startswith("/api/") else self.browser
        self.connection.request("GET", f"{path}?{urlencode(parameters)}", headers=headers)
        with self.connection.getresponse() as response:
            body = response.read()
            if response.status != 200:
                raise RuntimeError(f"{path} {parameters}: {body.decode()}")
        return body

    def api(self, path: str, **parameters: str | int) -> Any:
        return json.loads(self.get(f"/api/v1{path}", **parameters))


@contextmanager
def serving(office: Office) -> Iterator[int]:
    """Gives the daemon's pid once its web app listens."""
    with office.running() as daemon:
        wait_until(lambda: "the web app is at" in office.log())
        yield daemon.pid
