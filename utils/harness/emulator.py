"""Runs compiled functions under QEMU, for AArch64 and for a Cortex-M55.

Emulated.c reads a script of machine words: the number of calls, and for each its
function, whether that is bare-metal, how many inputs and results it has, and those.
"""

import math
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harness import toolchain
from harness.pool import Array
from harness.runtime import describe

_HARNESS, _FIRMWARE = Path(__file__).parent, toolchain.ROOT / "docs/examples/firmware"
_GUARD = b"\x5a"


class Call(NamedTuple):
    name: str
    inputs: Sequence[Array]
    # These have the types and the shapes that the results should have.
    results: Sequence[Array]


class Outcome(NamedTuple):
    results: list[Array]
    # On the Cortex-M55.
    instructions: int
    stack_bytes: int


@dataclass(frozen=True)
class Machine:
    word: type[np.int32] | type[np.int64]
    flags: tuple[str, ...]
    emulator: tuple[str, ...]

    def compile(self, llvm_ir: str, path: Path, level: str = "-O1") -> Path:
        toolchain.run(
            ["clang-22", *self.flags, level, "-w", "-c", "-xir", "-", "-o", path], llvm_ir
        )
        return path

    def link(self, inputs: Sequence[str | Path], path: Path) -> Path:
        more: list[str | Path] = ["-static", "-lm"]
        if self is CORTEX_M55:
            gcc = ["arm-none-eabi-gcc", "-mthumb", "-march=armv8-m.main+fp.dp", "-mfloat-abi=hard"]
            more = [
                _FIRMWARE / "board.c",
                "-ffreestanding",
                "-nostdlib",
                "-T",
                _FIRMWARE / "an547.ld",
            ]
            more += [
                toolchain.run([*gcc, f"-print-file-name=lib{name}.a"]).strip()
                for name in ("m", "c", "gcc")
            ]
        toolchain.run(["clang-22", *self.flags, "-O1", "-fuse-ld=lld", *inputs, *more, "-o", path])
        return path

    def _write_script(
        self, calls: Sequence[Call], names: Sequence[str], is_bare_metal: bool
    ) -> bytes:
        def words(*numbers: int) -> bytes:
            return np.array(numbers, self.word).tobytes()

        def buffer(array: Array) -> bytes:
            """It is aligned to its element alone, and has guard bytes on either side."""
            data = _GUARD * array.itemsize + array.tobytes()
            size = len(words(0))
            return words(array.itemsize, array.nbytes) + data + _GUARD * (size - len(data) % size)

        script = words(len(calls))
        for call in calls:
            script += words(
                names.index(call.name), is_bare_metal, len(call.inputs), len(call.results)
            )
            for x in map(np.ascontiguousarray, call.inputs):
                script += buffer(x) + (
                    b"" if is_bare_metal else words(x.ndim, 0, 0, *describe(x)[2:])
                )
            for y in call.results:
                script += buffer(np.zeros_like(y)) if is_bare_metal else words(y.itemsize, y.ndim)
        return script

    def build(self, objects: Path, calls: Sequence[Call], is_bare_metal: bool) -> Path:
        names = sorted({call.name for call in calls})
        folder = Path(tempfile.mkdtemp(dir=objects.parent))
        (folder / "script").write_bytes(self._write_script(calls, names, is_bare_metal))
        word = f".{np.dtype(self.word).itemsize}byte"
        table = "".join(
            f"{word} {'' if is_bare_metal else '_mlir_ciface_'}{name}\n" for name in names
        )
        (folder / "script.s").write_text(
            ".data\n.globl kFunctions, script\n.balign 8\n"
            f'kFunctions:\n{table}script: .incbin "{folder}/script"\n'
        )
        sources = [_HARNESS / "Emulated.c", _HARNESS / "Platform.c", folder / "script.s", objects]
        return self.link(sources, folder / "program")

    def run(self, objects: Path, calls: Sequence[Call], is_bare_metal: bool) -> list[Outcome]:
        """Raises a `ToolError` if a call traps, or writes beside its results."""
        command: list[str | Path] = [*self.emulator, self.build(objects, calls, is_bare_metal)]
        # QEMU makes its output non-blocking, and so drops what a full pipe does not take.
        with tempfile.TemporaryFile() as file:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=file, stderr=subprocess.PIPE, timeout=120
            )
            file.seek(0)
            output, outcomes = memoryview(file.read()), []
        needed = sum(8 + sum(y.nbytes for y in call.results) for call in calls)
        if done.returncode != 0 or len(output) != needed:
            raise toolchain.ToolError(
                f"exit {done.returncode}, {len(output)} of {needed} bytes: {done.stderr!r}"
            )
        for call in calls:
            results = []
            for y in call.results:
                results.append(np.frombuffer(output, y.dtype, math.prod(y.shape)).reshape(y.shape))
                output = output[y.nbytes :]
            outcomes.append(Outcome(results, *np.frombuffer(output, np.uint32, 2).tolist()))
            output = output[8:]
        return outcomes


AARCH64 = Machine(np.int64, ("--target=aarch64-linux-gnu", "-mcpu=cortex-a76"), ("qemu-aarch64",))
CORTEX_M55 = Machine(
    np.int32,
    ("--target=thumbv8.1m.main-none-eabihf", "-mcpu=cortex-m55"),
    (
        "qemu-system-arm",
        "-M",
        "mps3-an547",
        "-nographic",
        "-semihosting",
        "-icount",
        "shift=5",
        "-kernel",
    ),
)
