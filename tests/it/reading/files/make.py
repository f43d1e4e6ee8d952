"""Makes the files that the tests cannot make themselves. Their text is model-written.

Needs LibreOffice, pdftoppm, the DejaVu fonts and `pip install pillow msoffcrypto-tool`.
"""

import subprocess
import tempfile
from pathlib import Path

from msoffcrypto.format.ooxml import OOXMLFile  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).parent
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
SHEET = "Fan,Soat\nOliy matematika,120\nФизика,90\n"
SLIDE = """<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:mimetype="application/vnd.oasis.opendocument.presentation"><office:body><office:presentation>
<draw:page><draw:frame><draw:text-box><text:p>Yillik hisobot</text:p></draw:text-box></draw:frame></draw:page>
<draw:page><draw:frame><draw:text-box><text:p>Итоги года</text:p></draw:text-box></draw:frame></draw:page>
</office:presentation></office:body></office:document>"""


def convert(source: Path, *suffixes: str) -> None:
    options = ["--infilter=CSV:44,34,UTF8"] if source.suffix == ".csv" else []
    for suffix in suffixes:
        subprocess.run(
            ["soffice", "--headless", *options, "--convert-to", suffix, "--outdir", HERE, source], check=True
        )


def slip(language: str) -> Image.Image:
    """A few lines of 11 pt type at 200 dpi."""
    image = Image.new("L", (1000, 200), 255)
    text = (HERE / f"{language}.txt").read_text("utf-8")
    ImageDraw.Draw(image).multiline_text((30, 30), text, 0, ImageFont.truetype(FONT, 30), spacing=18)
    return image


def main() -> None:
    convert(HERE / "memo.fodt", "docx", "doc", "rtf", "odt", "pdf")
    with tempfile.TemporaryDirectory() as scratch:
        (sheet := Path(scratch, "hours.csv")).write_text(SHEET, "utf-8")
        convert(sheet, "xlsx", "xls")
        (slides := Path(scratch, "slides.fodp")).write_text(f'<?xml version="1.0"?>\n{SLIDE}', "utf-8")
        convert(slides, "pptx")
    with (HERE / "memo.docx").open("rb") as memo, (HERE / "locked.docx").open("wb") as locked:
        OOXMLFile(memo).encrypt("secret", locked)
    subprocess.run(
        ["pdftoppm", "-r", "200", "-gray", "-png", "-singlefile", "memo.pdf", "memo"], cwd=HERE, check=True
    )
    Image.open(HERE / "memo.png").convert("L").save(HERE / "memo.png", optimize=True)

    slips = {language: slip(language) for language in ("eng", "rus", "uzb", "uzb_cyrl")}
    for language, image in slips.items():
        image.save(HERE / f"{language}.png", optimize=True)
    slips["eng"].convert("CMYK").save(HERE / "cmyk.jpg", quality=50)
    # A fax in its standard mode has half as many rows to the inch as columns.
    first, *others = (
        image.resize((1000, 100)).convert("1", dither=Image.Dither.NONE)
        for image in (slips["eng"], Image.new("L", (1000, 200), 255), slips["rus"])
    )
    first.save(HERE / "fax.tif", compression="group3", dpi=(204, 98), save_all=True, append_images=others)


if __name__ == "__main__":
    main()
