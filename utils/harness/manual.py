"""Runs the commands on a page of the manual.

A page's `sh` blocks run in order, in one shell. Its `shell` blocks set up the
machine or the build, and are left out. Each line of a block that follows
`<!-- printed -->` must be in the output.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.toolchain import ROOT


def list_commands(name: str) -> list[str]:
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / name).read_text(), re.MULTILINE | re.DOTALL)
    assert blocks, f"{name} has no commands"
    return blocks


def run(commands: str, folder: Path, stderr: int | None = None) -> str:
    # An environment's tools lie beside its Python.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(
        ["bash", "-eo", "pipefail", "-c", commands],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stderr=stderr,
        text=True,
    )


def run_page(name: str) -> None:
    text = (ROOT / name).read_text()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "build").symlink_to(os.environ["TOSAPOOL_BUILD"])
        Path(folder, "docs").symlink_to(ROOT / "docs")
        output = run("".join(list_commands(name)), Path(folder))
    print(output)
    for block in re.findall(r"<!-- printed -->\n```\w*\n(.*?)```", text, re.DOTALL):
        for piece in re.split(r"\n|…", block):
            assert piece.strip() in output, f"{name} shows '{piece}', which is not printed"


if __name__ == "__main__":
    run_page(sys.argv[1])
