"""Takes MLIR text to a shared library, with the plugin and stock tools.

TOSAPOOL_OPT is the mlir-opt command that loads the plugin, TOSAPOOL_BUILD the build
folder, and LLVM_TOOLS the folder of the other tools. lit and bench/run set all three.
"""

import functools
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TO_LLVM = "pool-lower-to-llvm"
TO_OPENMP = "pool-lower-to-llvm{openmp}"
# With these flags, a library counts what it allocates.
COUNT_ALLOCATIONS = ["-fPIC", f"{ROOT}/utils/harness/Allocations.cpp", "-Wl,--wrap=malloc"]


# With these, each of its allocations touches a page that faults.
GUARD_ALLOCATIONS = ["-fPIC", f"{ROOT}/utils/harness/Guards.cpp", "-Wl,--wrap=malloc,--wrap=free"]


class ToolError(Exception):
    """A tool failed. The message has what it printed."""


def run(command: Sequence[str | Path], stdin: str = "") -> str:
    # A tool that hangs fails.
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=600)
    if done.returncode != 0:
        raise ToolError(f"{command[0]} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def get_tool(name: str) -> Path:
    return Path(os.environ["LLVM_TOOLS"], name)


def get_compiler() -> Path:
    return Path(os.environ["TOSAPOOL_BUILD"], "bin/tosa-pool-compile")


@functools.cache
def get_mlir_major() -> int:
    version = run([get_tool("mlir-opt"), "--version"])
    return int(re.findall(r"LLVM version (\d+)", version)[0])


def find_library(name: str) -> Path:
    """One of MLIR's run-time libraries. conda has them only with a version."""
    return min((get_tool("..") / "lib").resolve().glob(f"lib{name}.so*"))


def get_opt_command(pipeline: str) -> list[str]:
    return [
        *shlex.split(os.environ["TOSAPOOL_OPT"]),
        "--allow-unregistered-dialect",
        f"--pass-pipeline=builtin.module({pipeline})",
    ]


def optimize(source: str, pipeline: str) -> str:
    return run(get_opt_command(pipeline), source)


def get_stock_pipeline() -> str:
    """What stands for `TO_LLVM` where the plugin is not loaded."""
    return (ROOT / "docs/examples/to-llvm.pipeline").read_text()


def get_unaligned_pipeline() -> str:
    """The same with no spare bytes for alignment, so that one element too far is out of bounds."""
    return get_stock_pipeline().replace(
        "one-shot-bufferize{", "one-shot-bufferize{buffer-alignment=0 "
    )


def translate(source: str, pipeline: str) -> str:
    """LLVM IR in which each function has a C interface."""
    lowered = optimize(source, f"func.func(llvm-request-c-wrappers),{pipeline}")
    return run([get_tool("mlir-translate"), "--mlir-to-llvmir"], lowered)


def link(objects: Path, openmp: bool = False, more: Sequence[str | Path] = ()) -> Path:
    runtimes = [find_library("mlir_c_runner_utils"), find_library("mlir_float16_utils")]
    flags = ["-lm"]
    # A process can hold only one OpenMP, and conda's packages load conda's.
    if openmp and (conda := Path(sys.prefix, "lib/libomp.so")).exists():
        runtimes.append(conda)
    elif openmp:
        flags.append("-l:libomp.so.5")
    flags += [f"-Wl,-rpath,{runtime.parent}" for runtime in runtimes]
    library = objects.with_suffix(".so")
    run(["cc", "-shared", objects, *runtimes, *more, *flags, "-o", library])
    return library


def build_library(
    source: str, pipeline: str, folder: Path, cpu: str = "native", link_flags: Sequence[str] = ()
) -> Path:
    """Compiles quickly rather than well, for tests."""
    objects = Path(tempfile.mkdtemp(dir=folder), "pools.o")
    flags = ["-O1", f"-mcpu={cpu}", "-relocation-model=pic", "-filetype=obj"]
    run([get_tool("llc"), *flags, "-o", objects], translate(source, pipeline))
    return link(objects, "openmp" in pipeline, link_flags)
