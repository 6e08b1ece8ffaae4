"""Each layer includes only the layers that its CMake target names."""

# RUN: %python %s %root/lib

import re
import sys
from pathlib import Path

LIB = Path(sys.argv[1])
LAYER = r"tosapool_add_layer\((?P<folder>\S+)(?:\s+USES (?P<uses>.*))?\s+SOURCES"

layers = {
    match["folder"]: set((match["uses"] or "").split())
    for match in re.finditer(LAYER, (LIB / "CMakeLists.txt").read_text())
}
files = [path for path in LIB.rglob("*") if path.suffix in (".cpp", ".h")]
# The C API is on top of all the layers, and includes only public headers.
files.remove(LIB / "CAPI/CAPI.cpp")


def find_layer(path):
    (folder,) = (folder for folder in layers if path.is_relative_to(LIB / folder))
    return folder


for path in files:
    folder = find_layer(path)
    headers = [LIB / header for header in re.findall(r'#include "(.*)"', path.read_text())]
    included = {Path(find_layer(header)).name for header in headers if header.exists()}
    assert included - {Path(folder).name} <= layers[folder], (path, included - layers[folder])

for folder, allowed in layers.items():
    siblings = [name for name in allowed if re.fullmatch(r"\w+ToPool|PoolTo\w+", name)]
    assert not siblings, f"{folder} uses the conversions {siblings}"
