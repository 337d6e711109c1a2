"""Writes the pocket app to dist/pocket/."""

import sys

from pocket.build.folder import download_size, write_folder
from pocket.build.parts import gather
from pocket.build.sources import ROOT, BuildError

folder = ROOT / "dist" / "pocket"
try:
    version = write_folder(gather(), folder)
except BuildError as error:
    sys.exit(str(error))
print(f"{folder}: version {version}, {download_size(folder) / 1e6:.1f} MB to download")
