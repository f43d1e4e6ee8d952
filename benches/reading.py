#!/usr/bin/env python3
"""Measure `docroute extract`: its recall, and its CPU time beside pdftotext's and tesseract's.

FILES is a folder with pdf/, word/, ocr/ and scan/, where each file has its reference text beside it
as NAME.txt. The part `fresh` prints and degrades random pages of pdf/, so each seed gives scans that
nothing was tuned on. Needs poppler-utils, GNU time and `pip install pillow reportlab`.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import random
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean

from PIL import Image, ImageChops, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

# By folder: the recall at which a file is read right, the share of such files, and the mean recall.
TARGETS = {
    "pdf": (0.95, 0.96, 0.98),
    "word": (0.95, 0.93, 0.97),
    "ocr": (0.85, 0.90, 0.97),
    "scan": (0.80, 0.90, 0.94),
}
SAMPLE_SCAN = Path(__file__).parent.parent / "samples/documents/prikaz-58.jpg"


@dataclass
class Run:
    text: str
    # Of the command and the children that it waited for.
    cpu: float


def run(*command: str | Path) -> Run:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as process:
        assert process.stdout
        text = process.stdout.read().decode(errors="replace")
        usage = os.wait4(process.pid, 0)[2]
    return Run(text, usage.ru_utime + usage.ru_stime)


def tesseract(scan: Path) -> Run:
    """The usual command, on the picture itself where the scan is a PDF."""
    with tempfile.TemporaryDirectory() as scratch:
        if scan.suffix == ".pdf":
            run("pdfimages", "-j", scan, Path(scratch, "page"))
            scan = min(Path(scratch).iterdir())
        return run("tesseract", scan, "-", "-l", "eng+rus+uzb+uzb_cyrl", "--psm", "1")


def words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).lower()
    return re.findall(r"[^\W\d_]{2,}", re.sub("-\\s*\n\\s*|[-ʻʼ‘’'`\u00ad]", "", folded))


def recall(text: str, reference: str) -> float:
    wanted = Counter(words(reference))
    return (wanted & Counter(words(text))).total() / wanted.total()


def pair_recall(text: str, reference: str) -> float:
    """Of neighbouring words, which shows whether phrases survive."""
    wanted = Counter(pairwise(words(reference)))
    return (wanted & Counter(pairwise(words(text)))).total() / wanted.total()


def with_references(folder: Path) -> dict[Path, str]:
    texts = {text.with_suffix(""): text.read_text("utf-8") for text in sorted(folder.glob("*.*.txt"))}
    return {file: text for file, text in texts.items() if len(words(text)) >= 5}


def degraded(page: Image.Image, chance: random.Random) -> tuple[str, Image.Image]:
    """A page of 300 dpi as some office machine gives it back, with a name that says which."""
    page = page.rotate(chance.uniform(-2.5, 2.5), Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    page = page.filter(ImageFilter.GaussianBlur(chance.uniform(0.6, 1.2)))
    name, dpi = chance.choice([("office.jpg", 300), ("draft.jpg", 150), ("phone.jpg", 200), ("fax.tif", 200)])
    page = page.resize((page.width * dpi // 300, page.height * dpi // 300), Image.Resampling.BOX)
    grain = Image.frombytes("L", page.size, chance.randbytes(page.width * page.height))
    page = Image.blend(page, grain, 0.12)
    if name == "phone.jpg":
        shade = Image.linear_gradient("L").resize(page.size).point(lambda grey: 255 - grey // 2)
        page = ImageChops.multiply(page, shade)
    if name == "fax.tif":
        page = page.point(lambda grey: 255 * (grey > 160), "1")
    return name, page.rotate(chance.choice([0, 0, 90, 180, 270]), expand=True)


def fresh_scans(pdfs: Path, into: Path, seed: int) -> Iterator[tuple[Path, str]]:
    chance = random.Random(seed)
    files = sorted(pdfs.glob("*.pdf"))
    for pdf in chance.sample(files, len(files)):
        pages = run("pdftotext", pdf, "-").text.split("\f")
        full = [(number, text) for number, text in enumerate(pages, 1) if 100 <= len(words(text)) <= 600]
        if full:
            number, text = chance.choice(full)
            run(
                "pdftoppm",
                "-f",
                str(number),
                "-l",
                str(number),
                "-r",
                "300",
                "-gray",
                "-singlefile",
                pdf,
                into / "page",
            )
            name, scan = degraded(Image.open(into / "page.pgm"), chance)
            scan.save(file := into / f"{pdf.stem}-{name}")
            yield file, text


def text_pdf(file: Path, pages: int) -> None:
    canvas, chance = Canvas(str(file)), random.Random(1)
    vocabulary = words("the council of our department listened to its annual report and resolved on research")
    for _ in range(pages):
        page = canvas.beginText(50, 800)
        page.textLines([" ".join(chance.choices(vocabulary, k=12)) for _ in range(50)])
        canvas.drawText(page)
        canvas.showPage()
    canvas.save()


def scanned_pdf(file: Path, pages: int) -> None:
    canvas, scan = Canvas(str(file)), Image.open(SAMPLE_SCAN)
    for number in range(pages):
        # Equal pictures would be stored once.
        scan.crop((0, number, *scan.size)).save(jpeg := io.BytesIO(), "JPEG")
        canvas.drawImage(ImageReader(jpeg), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()


@dataclass
class Bench:
    program: Path
    files: Path
    scratch: Path
    seed: int

    def extract(self, *arguments: str | Path) -> Run:
        return run(self.program, "extract", *arguments)

    def recall(self) -> None:
        for folder, (right_at, share, target) in TARGETS.items():
            references = with_references(self.files / folder).items()
            recalls = [recall(self.extract(file).text, reference) for file, reference in references]
            print(
                f"{folder}: {sum(found >= right_at for found in recalls)} of {len(recalls)} read right "
                f"(target {share:.0%}), mean recall {mean(recalls):.3f} (target {target})"
            )

    def beside_tesseract(self, title: str, scans: dict[Path, str]) -> None:
        ours, theirs = zip(*((self.extract(scan), tesseract(scan)) for scan in scans), strict=True)
        usual = sum(r.cpu for r in theirs)
        print(
            f"{title}, {len(scans)} pages: a command each {sum(r.cpu for r in ours) / usual:.2f} of tesseract's "
            f"CPU (target 0.5); one command for all {self.extract(*scans).cpu / usual:.2f} of it"
        )
        for name, runs in (("docroute", ours), ("tesseract", theirs)):
            texts = [(r.text, reference) for r, reference in zip(runs, scans.values(), strict=True)]
            print(
                f"  {name}: {mean(r.cpu for r in runs):.2f} s a page, recall of words "
                f"{mean(recall(*t) for t in texts):.3f}, of pairs {mean(pair_recall(*t) for t in texts):.3f}"
            )

    def ocr(self) -> None:
        self.beside_tesseract("ocr", with_references(self.files / "ocr"))

    def fresh(self) -> None:
        scans = islice(fresh_scans(self.files / "pdf", self.scratch, self.seed), 20)
        self.beside_tesseract(f"fresh scans of seed {self.seed}", dict(scans))

    def pdf(self) -> None:
        def needs_no_ocr(pdf: Path) -> bool:
            pages = json.loads(self.extract("--json", pdf).text)["pages"]
            return all(page["method"] in ("text_layer", "blank") for page in pages)

        pdfs = [pdf for pdf in sorted(self.files.glob("pdf/*.pdf")) if needs_no_ocr(pdf)]
        rounds = [[(self.extract(pdf).cpu, run("pdftotext", pdf, "-").cpu) for _ in range(3)] for pdf in pdfs]
        ours, theirs = (sum(min(times[side] for times in file) for file in rounds) for side in (0, 1))
        together = self.extract(*pdfs).cpu
        print(
            f"{len(pdfs)} text PDFs: pdftotext {theirs:.2f} s; a command each {ours:.2f} s, {ours / theirs:.2f} "
            f"of it (target 0.5); one command for all {together:.2f} s, {together / theirs:.2f} of it"
        )

    def growth(self, title: str, make: Callable[[Path, int], None], pages: int) -> None:
        costs = []
        for count in (pages, 10 * pages):
            make(file := self.scratch / "long.pdf", count)
            # A child of this script would inherit its peak memory.
            run("time", "-f%M", "-o", peak := self.scratch / "peak", self.program, "extract", file)
            costs.append((self.extract(file).cpu, int(peak.read_text()) / 1024))
        (cpu, memory), (more_cpu, more_memory) = costs
        print(
            f"{title}, {pages} and {10 * pages} pages: {cpu:.2f} and {more_cpu:.2f} s ({more_cpu / cpu:.1f} times), "
            f"largest process {memory:.0f} and {more_memory:.0f} MB ({more_memory / memory:.1f} times)"
        )

    def pages(self) -> None:
        self.growth("text PDF", text_pdf, 300)
        self.growth("scanned PDF", scanned_pdf, 6)


def main() -> None:
    parts = ["recall", "ocr", "fresh", "pdf", "pages"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("docroute", type=Path, help="a release build")
    parser.add_argument("files", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.docroute.resolve(), args.files, Path(scratch), args.seed)
        for part in args.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
