"""Runs compiled functions under QEMU, for AArch64, RISC-V and three kinds of Cortex-M.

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
    # On a Cortex-M.
    instructions: int
    stack_bytes: int


class Board(NamedTuple):
    name: str
    linker_script: str
    # These make gcc name the core's run-time libraries.
    gcc_flags: str
    megahertz: int

    def count_instructions(self, ticks: int) -> int:
        """Under `-icount shift=5`, an instruction takes 32 ns."""
        return ticks * 1000 // (32 * self.megahertz)


@dataclass(frozen=True)
class Machine:
    # The kernels' target.
    target: str
    triple: str
    # What names the CPU, to tosa-pool-compile and to clang.
    cpu_option: str
    cpu_flag: str
    qemu: tuple[str, ...]
    board: Board | None = None

    @property
    def word(self) -> type[np.int32] | type[np.int64]:
        return np.int32 if self.board else np.int64

    @property
    def flags(self) -> list[str]:
        return [f"--target={self.triple}", self.cpu_flag]

    def compile_model(self, source: str, path: Path, *options: str) -> Path:
        """By tosa-pool-compile, which writes a header beside `path`."""
        machine = [f"--target={self.triple}", self.cpu_option]
        toolchain.run([toolchain.get_compiler(), "-", "-o", path, *machine, *options], source)
        return path

    def compile(self, llvm_ir: str, path: Path, level: str = "-O1") -> Path:
        toolchain.run(
            ["clang-22", *self.flags, level, "-w", "-c", "-xir", "-", "-o", path], llvm_ir
        )
        return path

    def link(self, inputs: Sequence[str | Path], path: Path) -> Path:
        more: list[str | Path] = ["-static", "-lm"]
        if self.board:
            gcc = ["arm-none-eabi-gcc", "-mthumb", *self.board.gcc_flags.split()]
            more = [
                _FIRMWARE / "board.c",
                "-ffreestanding",
                "-nostdlib",
                "-T",
                _FIRMWARE / self.board.linker_script,
            ]
            # LLVM and libgcc have different names for the conversions of f16.
            more += [f"-Wl,--defsym=__aeabi_{n}=__gnu_{n}_ieee" for n in ("h2f", "f2h", "d2h")]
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
        command: list[str | Path] = [*self.qemu, self.build(objects, calls, is_bare_metal)]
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
            ticks, stack_bytes = np.frombuffer(output, np.uint32, 2).tolist()
            instructions = self.board.count_instructions(ticks) if self.board else 0
            outcomes.append(Outcome(results, instructions, stack_bytes))
            output = output[8:]
        return outcomes


def on_linux(cpu: str) -> Machine:
    """An AArch64 CPU. QEMU runs code for any on the most capable that it has."""
    return Machine("neon", "aarch64-linux-gnu", f"--cpu={cpu}", f"-mcpu={cpu}", ("qemu-aarch64",))


def _on_board(target: str, triple: str, cpu: str, board: Board) -> Machine:
    qemu = f"qemu-system-arm -M {board.name} -nographic -semihosting -icount shift=5 -kernel"
    return Machine(target, triple, f"--cpu={cpu}", f"-mcpu={cpu}", tuple(qemu.split()), board)


AARCH64 = on_linux("cortex-a76")
# With Zfh, as libgcc 12 cannot convert an f16 there.
RISCV64 = Machine(
    "rvv",
    "riscv64-linux-gnu",
    "--features=+v,+zvl256b,+zfh",
    "-march=rv64gcv_zfh_zvl256b",
    ("qemu-riscv64", "-cpu", "rv64,v=true,Zfh=true,vlen=256,elen=64,vext_spec=v1.0"),
)
CORTEX_M55 = _on_board(
    "helium",
    "thumbv8.1m.main-none-eabihf",
    "cortex-m55",
    Board("mps3-an547", "an547.ld", "-march=armv8-m.main+fp.dp -mfloat-abi=hard", 32),
)
CORTEX_M4 = _on_board(
    "dsp",
    "thumbv7em-none-eabihf",
    "cortex-m4",
    Board("mps2-an386", "an386.ld", "-march=armv7e-m+fp -mfloat-abi=hard", 25),
)
# QEMU has no board with this core, but a Cortex-M3 runs its code.
CORTEX_M0PLUS = _on_board(
    "scalar",
    "thumbv6m-none-eabi",
    "cortex-m0plus",
    Board("mps2-an385", "an386.ld", "-march=armv6s-m", 25),
)
