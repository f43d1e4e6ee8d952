"""Makes documents/ from the texts in sources/, whose folders name the format.

A source has one paragraph a line. "# " starts a heading, "^ " a centred line, "> " a line at the
right, and "| " a table row with " | " between its cells.
"""

import io
import itertools
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

import docx
import pypdfium2  # type: ignore[import-untyped]
from docx.enum.text import WD_ALIGN_PARAGRAPH
from PIL import Image, ImageDraw, ImageFilter
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Spacer, Table

HERE = Path(__file__).parent
FONTS = Path("/usr/share/fonts/truetype/dejavu")
SCAN_DPI = 200
# By mark. Word and ReportLab number left, centre and right alike.
ALIGNMENTS: dict[str, Literal[0, 1, 2]] = {"": 0, "#": 1, "^": 1, ">": 2}


def blocks(source: str) -> Iterator[tuple[str, list[str]]]:
    """Runs of lines that have the same mark, without the mark."""

    def mark_of(line: str) -> str:
        return line[0] if line.startswith(("# ", "^ ", "> ", "| ")) else ""

    for mark, lines in itertools.groupby(source.splitlines(), mark_of):
        yield mark, [line.removeprefix(mark).strip() for line in lines]


def paragraph(text: str, mark: str = "", size: int = 12) -> Paragraph:
    style = ParagraphStyle(
        mark,
        fontName="DejaVuSerif-Bold" if mark == "#" else "DejaVuSerif",
        fontSize=size,
        leading=size * 1.4,
        spaceAfter=8,
        alignment=ALIGNMENTS[mark],
    )
    return Paragraph(escape(text), style)


def text_pdf(source: str) -> bytes:
    story: list[Flowable] = []
    for mark, lines in blocks(source):
        if mark == "|":
            rows = [[paragraph(c, size=10) for c in row.split(" | ")] for row in lines]
            grid = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
            story += [Table(rows, style=grid), Spacer(0, 12)]
        else:
            story += [paragraph(line, mark) for line in lines]
    out = io.BytesIO()
    SimpleDocTemplate(out, pagesize=A4, invariant=True).build(story)
    return out.getvalue()


def word(source: str) -> bytes:
    document = docx.Document()
    for mark, lines in blocks(source):
        if mark == "|":
            rows = [line.split(" | ") for line in lines]
            table = document.add_table(len(rows), len(rows[0]), "Table Grid")
            for row, texts in zip(table.rows, rows, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        else:
            for line in lines:
                added = document.add_paragraph()
                added.alignment = list(WD_ALIGN_PARAGRAPH)[ALIGNMENTS[mark]]
                added.add_run(line).bold = mark == "#"
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def scan(source: str) -> Image.Image:
    """The page as an office scanner gives it: askew, soft, grey and dusty."""
    chance = random.Random(source)
    rendered = pypdfium2.PdfDocument(text_pdf(source))[0].render(scale=SCAN_DPI / 72)
    page: Image.Image = rendered.to_pil().convert("L")
    page = page.rotate(
        chance.uniform(-0.8, 0.8), Image.Resampling.BICUBIC, fillcolor=255
    )
    dust = [
        (chance.randrange(page.width), chance.randrange(page.height))
        for _ in range(600)
    ]
    ImageDraw.Draw(page).point(dust, fill=90)
    return page.filter(ImageFilter.GaussianBlur(0.7)).point(
        lambda grey: 25 + grey * 0.85
    )


def scanned_pdf(source: str) -> bytes:
    out = io.BytesIO()
    never = time.gmtime(0)
    scan(source).save(
        out, "PDF", resolution=SCAN_DPI, quality=45, creationDate=never, modDate=never
    )
    return out.getvalue()


def jpeg(source: str) -> bytes:
    out = io.BytesIO()
    scan(source).save(out, "JPEG", dpi=(SCAN_DPI, SCAN_DPI), quality=45, optimize=True)
    return out.getvalue()


FORMATS: dict[str, tuple[str, Callable[[str], bytes]]] = {
    "text-pdf": (".pdf", text_pdf),
    "scanned-pdf": (".pdf", scanned_pdf),
    "docx": (".docx", word),
    "jpeg": (".jpg", jpeg),
}


def main() -> None:
    for font in ("DejaVuSerif", "DejaVuSerif-Bold"):
        registerFont(TTFont(font, FONTS / f"{font}.ttf"))
    documents = HERE / "documents"
    documents.mkdir(exist_ok=True)
    for source in sorted(HERE.glob("sources/*/*.txt")):
        suffix, make = FORMATS[source.parent.name]
        (documents / f"{source.stem}{suffix}").write_bytes(
            make(source.read_text("utf-8"))
        )


if __name__ == "__main__":
    main()
