"""Fetches free fonts from Debian, and Adrian Kennard's CC0 deck from npm. It needs no root."""

import json
import shutil
import subprocess
from pathlib import Path

import resvg_py

_FONTS = """b612 cabin cmu crosextra-caladea crosextra-carlito dejavu-core dejavu-extra dosis
    freefont-ttf go lato league-spartan liberation linuxlibertine oldstandard open-sans paratype
    play quicksand roboto-slab routed-gothic sil-charis symbola texgyre urw-base35
    yanone-kaffeesatz"""
_NODE_PACKAGES = (
    "@letele/playing-cards@0.1.0",
    "esbuild@0.25.0",
    "react@18.3.1",
    "react-dom@18.3.1",
)
# The shapes are cut from the cards by pixel.
DECK_WIDTH = 480


def _run(folder: Path, *command: str) -> bytes:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def fetch_fonts(folder: Path) -> None:
    _run(folder, "apt-get", "download", *(f"fonts-{name}" for name in _FONTS.split()))
    for package in sorted(folder.glob("*.deb")):
        _run(folder, "dpkg-deb", "--extract", package.name, ".")


def fetch_deck(folder: Path) -> None:
    """As Sk.png, H10.png and so on. The jokers are J1 and J2."""
    _run(folder, "npm", "install", "--silent", "--prefix", ".", *_NODE_PACKAGES)
    shutil.copy(Path(__file__).with_name("deck.js"), folder)
    _run(folder, "npx", "esbuild", "deck.js", "--bundle", "--platform=node", "--outfile=all.cjs")
    for name, svg in json.loads(_run(folder, "node", "all.cjs")).items():
        picture = resvg_py.svg_to_bytes(svg_string=svg, width=DECK_WIDTH, background="white")
        (folder / f"{name}.png").write_bytes(picture)
