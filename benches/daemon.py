#!/usr/bin/env python3
"""Time the running daemon, with fsync on, default settings and a trained model.

CORPUS is a folder with train.jsonl.gz, test.jsonl.gz and rules/. Its texts are joined, within a
category, into two-page documents: 2,000 to train on, and 2,000 others that become PDFs.
Needs pdftotext, RabbitMQ and the DejaVu fonts, and `pip install pika psutil psycopg reportlab`.
"""

from __future__ import annotations

import argparse
import io
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import textwrap
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path

import pika
import psutil
from office import Office, load_corpus, new_office, rabbitmq, wait_until
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

DOCUMENTS = 2000
CHARACTERS = 4500
SETTLE = 2.0
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
SAMPLES = Path(__file__).parent.parent / "samples/documents"
serial = count()


def two_page_texts(file: Path) -> Iterator[tuple[str, str]]:
    corpus, by_label, draw = load_corpus(file), defaultdict(list), random.Random(1)
    for document in corpus:
        by_label[document["label"]].append(document["text"])
    while True:
        label, text = draw.choice(corpus)["label"], ""
        while len(text) < CHARACTERS:
            text += draw.choice(by_label[label]) + "\n"
        yield label, text[:CHARACTERS]


def text_pdf(text: str) -> bytes:
    """Two compressed pages with an embedded font, as a word processor saves them."""
    lines = [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, 90)]
    canvas = Canvas(file := io.BytesIO())
    for half in (lines[: len(lines) // 2], lines[len(lines) // 2 :]):
        page = canvas.beginText(50, 800)
        page.setFont("embedded", 10, min(14, 760 / max(len(half), 1)))
        page.textLines(half)
        canvas.drawText(page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def scanned_pdf(jpeg: Path, pages: int) -> bytes:
    canvas = Canvas(file := io.BytesIO())
    for _ in range(pages):
        canvas.drawImage(str(jpeg), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def distinct(pdf: bytes) -> bytes:
    """The same pages under a hash that was never seen."""
    return pdf + b"%% %d\n%%%%EOF\n" % next(serial)


class Bench:
    def __init__(self, office: Office, corpus: Path) -> None:
        self.office = office
        for rule in (corpus / "rules").glob("*.toml"):
            (office.home / "rules" / f"corpus-{rule.name}").write_text(
                'assignee = "tutor"\n' + rule.read_text()
            )
        for number, (label, text) in enumerate(islice(two_page_texts(corpus / "train.jsonl.gz"), DOCUMENTS)):
            (folder := office.home / f"archive/corpus-{label}").mkdir(parents=True, exist_ok=True)
            (folder / f"{number}.txt").write_text(text)
        started = time.time()
        office.run("import", "archive")
        print(f"import and training of {DOCUMENTS} files: {time.time() - started:.1f} s")
        pdfmetrics.registerFont(ttfonts.TTFont("embedded", FONT))
        self.pdfs = [
            text_pdf(text) for _, text in islice(two_page_texts(corpus / "test.jsonl.gz"), DOCUMENTS)
        ]

    def stage(self, files: int) -> Path:
        (folder := self.office.home / f"batch-{next(serial)}").mkdir()
        for number in range(files):
            (folder / f"{number}.pdf").write_bytes(distinct(self.pdfs[number % DOCUMENTS]))
        os.sync()
        return folder

    def last_decision(self) -> int:
        return int(self.office.sql("SELECT coalesce(max(id), 0) FROM decisions"))

    def until_routed(self, files: int, send: Callable[[], object]) -> float:
        """Seconds from `send` until that many more documents are in a queue or in review."""
        before, started = self.last_decision(), time.time()
        send()
        wait_until(lambda: self.last_decision() >= before + files, every=0.005 if files == 1 else 0.05)
        wait_until(
            lambda: not self.office.sql("SELECT true FROM jobs WHERE stage = 'text' LIMIT 1"), every=0.005
        )
        return time.time() - started

    def drop(self, content: bytes) -> None:
        (staged := self.office.home / "staged").write_bytes(content)
        staged.rename(self.office.inbox / f"{next(serial)}.pdf")

    def by_folder(self, files: int, with_peer: bool = False) -> None:
        folder, peer = self.stage(files), ""
        if with_peer:
            started = time.time()
            pdftotext = "ls | xargs -P2 -I{} pdftotext {} - >/dev/null"
            subprocess.run(pdftotext, shell=True, cwd=folder, check=True)
            peer = f"; pdftotext alone, two at a time: {time.time() - started:.1f} s"
        stored = self.office.sql("SELECT count(*) FROM documents")
        seconds = self.until_routed(files, lambda: folder.rename(self.office.inbox / folder.name))
        rate = files / (seconds - SETTLE)
        print(
            f"folder, {files} files, {stored} stored: {seconds:.1f} s with settling, {rate:.0f} a second{peer}"
        )

    def folder(self) -> None:
        with self.office.running():
            self.by_folder(DOCUMENTS, with_peer=True)
            print(f"all are in the search index {self.until_indexed():.1f} s later")

    def until_indexed(self) -> float:
        started = time.time()
        wait_until(lambda: not self.office.sql("SELECT true FROM search_queue LIMIT 1"), every=0.1)
        return time.time() - started

    def amqp(self) -> None:
        with rabbitmq() as url:
            with pika.BlockingConnection(pika.URLParameters(url)) as connection:
                channel = connection.channel()
                channel.queue_declare("documents", durable=True)
                for number, pdf in enumerate(self.pdfs):
                    properties = pika.BasicProperties(delivery_mode=2, headers={"filename": f"{number}.pdf"})
                    channel.basic_publish("", "documents", distinct(pdf), properties)
            os.sync()
            self.office.configure(f'[[amqp]]\nurl = "{url}"')
            started = time.time()
            with self.office.running():
                routed = "SELECT count(*) FROM documents WHERE source = 'amqp' AND state <> 'received'"
                wait_until(lambda: self.office.sql(routed) == DOCUMENTS, every=0.1)
                seconds = time.time() - started
            self.office.configure("")
        print(
            f"AMQP, {DOCUMENTS} messages: {seconds:.1f} s with start-up, {DOCUMENTS / seconds:.0f} a second"
        )

    def after_settling(self, content: bytes) -> float:
        return self.until_routed(1, lambda: self.drop(distinct(content))) - SETTLE

    def latency(self) -> None:
        with self.office.running():
            self.until_indexed()
            time.sleep(2)
            times = [1000 * self.after_settling(pdf) for pdf in self.pdfs[:7]]
        print(
            f"one file, after settling: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
        )

    def scans(self) -> None:
        one, thirty = (scanned_pdf(SAMPLES / "prikaz-58.jpg", pages) for pages in (1, 30))
        with self.office.running():
            alone = min(self.after_settling(one) for _ in range(3))
            long = self.after_settling(thirty)
            behind = self.after_settling(self.pdfs[0])
            busy = self.office.sql("SELECT count(*) FROM jobs")
            wait_until(lambda: not self.office.sql("SELECT count(*) FROM jobs"), every=0.2)
        print(
            f"scan of 1 page: {alone:.2f} s; of 30 pages: {long:.2f} s; text behind it: {behind:.2f} s",
            end="",
        )
        print("" if busy else " (OCR had already ended)")

    def correction(self) -> None:
        with self.office.running():
            self.after_settling(self.pdfs[0])
            document = self.office.sql("SELECT max(id) FROM documents")
            live, started = self.office.log().count(" is live"), time.time()
            self.office.run("confirm", str(document), "--category", "minutes")
            wait_until(lambda: self.office.log().count(" is live") > live)
            seconds = time.time() - started
            self.after_settling(self.pdfs[0])
            category = self.office.sql("SELECT category FROM documents ORDER BY id DESC LIMIT 1")
        print(
            f"a correction among {DOCUMENTS} examples is live in {seconds:.1f} s; its twin then goes to {category}"
        )

    def idle(self) -> None:
        with self.office.running() as daemon:
            self.after_settling(scanned_pdf(SAMPLES / "prikaz-58.jpg", 1))
            self.office.run("confirm", str(self.office.sql("SELECT max(id) FROM documents")))
            time.sleep(75)
            root = psutil.Process(daemon.pid)
            ours = [process for process in (root, *root.children()) if process.name() != "postgres"]
            before = sum(root.cpu_times()[:2])
            time.sleep(20)
            cpu = (sum(root.cpu_times()[:2]) - before) / 20
            memory = sum(process.memory_info().rss for process in ours) / 1e6
        print(f"idle after OCR and a training: {memory:.0f} MB in {len(ours)} processes, {cpu:.1%} of a core")

    def backlog(self) -> None:
        with self.office.running():
            while self.office.sql("SELECT count(*) FROM documents") < 120_000:
                self.by_folder(20_000)
                self.until_indexed()
                for folder in self.office.inbox.glob("batch-*"):
                    shutil.rmtree(folder)

    def commands(self) -> None:
        def timed(name: str, *arguments: str | Path) -> str:
            started = time.time()
            self.office.run(*arguments)
            return f"{name} {time.time() - started:.3f} s"

        backup = self.office.home / f"{next(serial)}.tar"
        asked = ["status", "list --json", "show 1", "confirm 1", "doctor", "verify"]
        with self.office.running():
            self.until_indexed()
            stored = self.office.sql("SELECT count(*) FROM documents")
            database = self.office.sql("SELECT pg_database_size(current_database())") / stored / 1000
            asked.append(f"delete {stored // 2} --for-good")
            times = [timed(command.split()[0], *command.split()) for command in asked]
            times.append(timed("backup", "backup", backup))
        with tempfile.TemporaryDirectory(dir=self.office.home) as home:
            self.office.run("init", home)
            times.append(timed("restore", "--config", f"{home}/docroute.toml", "restore", backup))
        print(f"commands, {stored} stored: {', '.join(times)}")
        print(
            f"the backup has {backup.stat().st_size / 1e6:.0f} MB, the database {database:.1f} kB a document"
        )
        backup.unlink()


def main() -> None:
    usual = ["folder", "amqp", "latency", "scans", "correction", "commands", "idle"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("docroute", type=Path, help="a release build")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--parts", nargs="+", choices=[*usual, "backlog"], default=usual)
    args = parser.parse_args()
    with new_office(args.docroute) as office:
        bench = Bench(office, args.corpus)
        for part in args.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
