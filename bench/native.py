"""Builds and loads the runners under native/."""

import ctypes
import sys
import weakref
from collections.abc import Sequence
from pathlib import Path

from harness.toolchain import get_tool, run
from workload import Timer, UnsupportedError, Workload

SOURCES = Path(__file__).parent / "native"
ELEMENTS = ["f32", "f16", "bf16", "i32", "i16", "i8"]
KINDS = ["max", "avg", "avg with padding", "other"]
LISTS = ["kernel", "stride", "pad_before", "pad_after"]
# The conda environment that has oneDNN is the one we run in.
CONDA_FLAGS = [
    f"-isystem{sys.prefix}/include",
    f"-L{sys.prefix}/lib",
    f"-Wl,-rpath,{sys.prefix}/lib",
]


class _Layer(ctypes.Structure):
    _fields_ = (
        ("numbers", ctypes.c_int64 * 24),
        ("pointers", ctypes.c_void_p * 4),
        ("element", ctypes.c_uint8),
        ("kind", ctypes.c_uint8),
        ("is_channels_last", ctypes.c_bool),
    )


def describe_layer(work: Workload, function: int | None) -> _Layer:
    """As Runner.h has it."""
    layer, pool = work.layer, work.layer.pool
    numbers = [layer.batch, layer.channels, len(pool.axes)]
    for each in (layer.spatial, pool.spatial(layer.output_shape), *map(layer.get_list, LISTS)):
        numbers += [*each, 0, 0][:3]
    numbers += [work.input.nbytes, work.output.nbytes, len(work.result_types)]
    kind = pool.kind + " with padding" * pool.count_include_pad
    if kind not in KINDS or pool.numbering or layer.is_adaptive:
        kind = "other"
    return _Layer(
        tuple(numbers),
        (work.input.ctypes.data, work.output.ctypes.data, function, work.descriptor.ctypes.data),
        ELEMENTS.index(pool.element),
        KINDS.index(kind),
        pool.channels_last,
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
        description = describe_layer(work, function)
        library.createRunner.restype = ctypes.c_void_p
        runner = ctypes.c_void_p(library.createRunner(ctypes.byref(description)))
        if not runner:
            raise UnsupportedError

        def timer(calls: int) -> float:
            return float(self._timer.timeRunner(runner, ctypes.c_int64(calls)))

        weakref.finalize(timer, self._timer.destroyRunner, runner)
        return timer
