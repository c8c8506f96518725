"""STIX Two Math, cut down to the characters that formulas here use."""

import hashlib
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

CHARACTERS = (
    "20-7e,a0,ac,af,b0-b3,b7,b9,d7,f7,2c6-2dc",  # Latin, and accents that stand alone
    "300-30c,332,20d7",  # combining accents
    "391-3c9,3d1,3d5,3f5",  # upright Greek
    "2009,2013-2026,2032-2034,203e,2061-2064",  # spaces, punctuation and primes
    "210e,2113,2115,211d,2124,2190-2195,21a6,21d0-21d4",  # ℎ, ℓ, ℕ, ℝ, ℤ and arrows
    "2200-222b,223c,2243,2248,2260-2265,226a,226b,2282-2287,2299,22a4,22c5,22ef",  # operators
    "2308-230b,23de,23df,27e8,27e9,27f6,27f9,27fa",  # brackets, braces and long arrows
    "1d400-1d467,1d53c,1d6e2-1d71b",  # bold and italic Latin, 𝔼 and italic Greek
)
OPTIONS = (
    f"--unicodes={','.join(CHARACTERS)}",
    "--layout-features=kern",
    "--name-IDs=*",  # keeps the font's licence with it
    "--no-hinting",
    "--flavor=woff2",
)
_PACKAGE = distribution("ziamath")
_SOURCE = _PACKAGE.locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
_RECIPE = f"{_PACKAGE.version} {OPTIONS}"
FILE_NAME = f"math-{hashlib.sha256(_RECIPE.encode()).hexdigest()[:12]}.woff2"

_cutting = threading.Lock()


def woff2() -> bytes:
    """The font, cut when first asked for and then kept in the user's cache folder."""
    with _cutting:
        return _load(user_cache_path("ravine") / FILE_NAME)


@cache
def _load(kept: Path) -> bytes:
    with suppress(OSError):
        return kept.read_bytes()
    font = _cut()
    # A service may have no folder to write to. It then cuts the font once in each worker.
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as folder:
            whole = Path(folder, FILE_NAME)
            whole.write_bytes(font)
            whole.replace(kept)
    return font


def _cut() -> bytes:
    """Runs in another process, so that no worker keeps fontTools in memory."""
    with TemporaryDirectory() as folder:
        output = Path(folder, FILE_NAME)
        command = ["-m", "fontTools.subset", str(_SOURCE), *OPTIONS, f"--output-file={output}"]
        subprocess.run([sys.executable, "-P", *command], check=True, capture_output=True)
        return output.read_bytes()
