#!/usr/bin/env python3
"""How well likely copies are told from other documents of one template.

FILES holds folders of documents, each with its reference text as FILE.txt. The reference arrives,
then the file, which should be flagged as its copy. A sibling arrives first: the reference with
another number near its start or, if it has none, another name. The file must not be paired with that.
"""

from __future__ import annotations

import argparse
import re
import shutil
from pathlib import Path

from office import new_office, wait_until
from search_archive import serving, wait_for_index

FEWEST_WORDS = 30
NUMBER = re.compile(r"\b\d+\b")
NAME = re.compile(r"[^\W\d]{5,}\s+[^\W\d]{5,}")


def sibling(text: str) -> str:
    if number := NUMBER.search(text, 0, 300):
        return f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
    return NAME.sub("Yusupova Dilnoza", text, count=1)


def measure(program: Path, folder: Path) -> None:
    references = {path.with_suffix(""): path.read_text() for path in sorted(folder.glob("*.*.txt"))}
    usable = [(file, text) for file, text in references.items() if len(text.split()) >= FEWEST_WORDS]
    # One file for each wording: of several, each would rightly be paired with another.
    by_wording = {tuple(text.split()): (file, text) for file, text in usable if sibling(text) != text}
    texts = dict(by_wording.values())
    with new_office(program) as office, serving(office):
        for file, text in texts.items():
            (office.inbox / f"sibling {file.name}.txt").write_text(sibling(text))
            (office.inbox / f"reference {file.name}.txt").write_text(text)
        wait_until(lambda: office.sql("SELECT count(*) FROM arrivals") >= 2 * len(texts))
        for file in texts:
            shutil.copyfile(file, office.inbox / file.name)
        wait_until(lambda: office.sql("SELECT count(*) FROM arrivals") == 3 * len(texts), every=0.5)
        wait_until(lambda: not office.sql("SELECT count(*) FROM jobs"), every=0.5)
        wait_for_index(office)
        pairs = office.sql(
            "SELECT coalesce(array_agg(ARRAY[c.file_name, o.file_name]), '{}') FROM search_copies"
            " JOIN documents c ON c.id = copy_id JOIN documents o ON o.id = original_id"
        )
    missed = [file.name for file in texts if [file.name, f"reference {file.name}.txt"] not in pairs]
    confused = [file.name for file in texts if [file.name, f"sibling {file.name}.txt"] in pairs]
    print(f"{folder.name}: {len(texts) - len(missed)} of {len(texts)} flagged as copies; missed {missed}")
    print(f"{folder.name}: {len(confused)} paired with the sibling {confused}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("docroute", type=Path, help="a release build")
    parser.add_argument("files", type=Path)
    parser.add_argument("--only", nargs="+", default=["word", "pdf", "ocr"], metavar="FOLDER")
    args = parser.parse_args()
    for name in args.only:
        measure(args.docroute, args.files / name)


if __name__ == "__main__":
    main()
