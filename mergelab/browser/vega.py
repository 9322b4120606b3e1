"""Vega, Vega-Lite and Vega-Embed as one script, from the `vl-convert-python` package.

Making it takes seconds and 150 MB, so another process does it, once, into the user's cache folder.
"""

import gzip
import subprocess
import sys
from functools import cache
from importlib.metadata import version

from mergelab import disk

VERSION = version("vl-convert-python")

_MAKE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"


@cache
def zipped() -> bytes:
    """The script, gzipped. It is a module, and sets `window.vegaEmbed`."""
    name = f"vega-{VERSION}.js.gz"
    if (kept := disk.read(name)) is None:
        script = subprocess.run([sys.executable, "-c", _MAKE], capture_output=True, check=True).stdout
        disk.write(name, kept := gzip.compress(script, mtime=0))
    return kept
