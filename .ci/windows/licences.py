"""Gathers the licences of all that a runtime holds: python licences.py RUNTIME FOLDER."""

import json
import re
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
COMMON = Path("/usr/share/common-licenses")
LGPL = [COMMON / "LGPL-3", COMMON / "GPL-3"]
LEFT_OUT_OF_WHEELS = {"pyside6_essentials": LGPL, "shiboken6": LGPL}
INTRODUCTION = """\
Perceptron Lab comes with the packages below. Each has a folder here with its licence.

Qt and PySide6 are used under the GNU LGPL, version 3, and are unchanged. They are separate
libraries in runtime\\Lib\\site-packages, which you may replace. Their source is at
https://code.qt.io.

"""


def conda_packages(runtime):
    for record in runtime.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if any((runtime / file).exists() for file in package["files"]):
            folder = Path(package["extracted_package_dir"], "info/licenses")
            texts = [path for path in folder.rglob("*") if path.is_file()]
            yield package["name"], package["version"], texts


def wheels(runtime):
    for wheel in distributions(path=[str(runtime / "Lib/site-packages")]):
        named = (Path(file.locate()) for file in wheel.files if NOTICE.search(str(file)))
        texts = [path for path in named if path.is_file() and path.suffix != ".py"]
        yield wheel.name, wheel.version, LEFT_OUT_OF_WHEELS.get(wheel.name.lower(), texts)


def main(runtime, folder):
    packages = sorted([*conda_packages(runtime), *wheels(runtime)], key=lambda row: row[0].lower())
    if missing := [name for name, _, texts in packages if not texts]:
        sys.exit(f"No licence was found for: {', '.join(missing)}")
    for name, _, texts in packages:
        (folder / name).mkdir(parents=True)
        for number, text in enumerate(texts, 1):
            shutil.copy(text, folder / name / f"{number}-{text.name.removesuffix('.txt')}.txt")
    listing = "".join(f"{name} {version}\n" for name, version, _ in packages)
    (folder / "README.txt").write_text(INTRODUCTION + listing, "utf-8")


main(*map(Path, sys.argv[1:]))
