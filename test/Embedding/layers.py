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
assert {str(path.parent.relative_to(LIB)) for path in files} == set(layers)

for folder, allowed in layers.items():
    included = {
        Path(header).parent.name
        for path in (LIB / folder).iterdir()
        for header in re.findall(r'#include "(.*)"', path.read_text())
        if (LIB / header).exists()
    }
    assert included - {Path(folder).name} <= allowed, (folder, included - allowed)
    siblings = [name for name in allowed if re.fullmatch(r"\w+ToPool|PoolTo\w+", name)]
    assert not siblings, f"{folder} uses the conversions {siblings}"
