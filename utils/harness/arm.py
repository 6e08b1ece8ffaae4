"""Arm's TOSA tools, which are built on a later MLIR than ours."""

import re
import tempfile
from pathlib import Path

import numpy as np
import tosa_tools

from harness import toolchain
from harness.pool import DTYPES, Array

TOOLS = Path(tosa_tools.__path__[0], "bin")


def serialize(generic: str, path: Path) -> None:
    """Writes a .tosa file. The tools have an enum where MLIR 21 has a string."""
    generic = re.sub(r'nan_mode = "(\w+)"', r"nan_mode = #tosa.nan_mode<\1>", generic)
    toolchain.run([TOOLS / "tosa-translate", "--serialize", "-o", path], generic)


def deserialize(path: Path) -> str:
    translate: list[str | Path] = [
        TOOLS / "tosa-translate",
        "--deserialize",
        "--mlir-print-op-generic",
    ]
    # On some files it prints warnings to its standard output.
    with tempfile.NamedTemporaryFile("r") as file:
        toolchain.run([*translate, path, "-o", file.name])
        generic = Path(file.name).read_text()
    if toolchain.get_mlir_major() >= 22:
        return generic
    return re.sub(r"#tosa.nan_mode<(\w+)>", r'"\1"', generic)


def save(path: Path, array: Array) -> None:
    """The tools take f8E5M2 as bytes."""
    np.save(path, array.view(np.uint8) if array.dtype == DTYPES["f8E5M2"] else array)
