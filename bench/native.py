"""Builds and loads the runners under native/."""

import ctypes
import sys
import weakref
from collections.abc import Sequence
from pathlib import Path

from harness.toolchain import get_tool, run
from workload import Timer, UnsupportedError, Workload

SOURCES = Path(__file__).parent / "native"
ELEMENTS = ["f32", "f16", "bf16", "i16", "i8"]
# The conda environment that has oneDNN is the one we run in.
CONDA_FLAGS = [
    f"-isystem{sys.prefix}/include",
    f"-L{sys.prefix}/lib",
    f"-Wl,-rpath,{sys.prefix}/lib",
]


class _Layer(ctypes.Structure):
    _fields_ = (
        ("sizes", ctypes.c_int64 * 11),
        ("pointers", ctypes.c_void_p * 3),
        ("element", ctypes.c_uint8),
        ("is_max", ctypes.c_bool),
    )


class Native:
    def __init__(self, folder: Path, cpu: str) -> None:
        self.folder = folder
        self.clang: list[str | Path] = [get_tool("clang++"), "-O3", "-fPIC"]
        self.clang.append(f"-march={cpu}")
        self._timer = self.load("Timer")
        self._timer.timeRunner.restype = ctypes.c_double
        self._timer.keepPages()

    def load(self, name: str, flags: Sequence[str] = ()) -> ctypes.CDLL:
        library = self.folder / f"{name}.so"
        run([*self.clang, "-shared", SOURCES / f"{name}.cpp", *flags, "-o", library])
        return ctypes.CDLL(str(library))

    def create_timer(
        self, library: ctypes.CDLL, work: Workload, function: int | None = None
    ) -> Timer:
        layer = work.layer
        sizes = (*layer.input_shape, *layer.output_shape[1:3])
        description = _Layer(
            (*sizes, layer.kernel, layer.stride, *layer.pads, work.input.itemsize),
            (work.input.ctypes.data, work.output.ctypes.data, function),
            ELEMENTS.index(layer.element),
            layer.kind == "max",
        )
        library.createRunner.restype = ctypes.c_void_p
        runner = ctypes.c_void_p(library.createRunner(ctypes.byref(description)))
        if not runner:
            raise UnsupportedError

        def timer(calls: int) -> float:
            return float(self._timer.timeRunner(runner, ctypes.c_int64(calls)))

        weakref.finalize(timer, self._timer.destroyRunner, runner)
        return timer
