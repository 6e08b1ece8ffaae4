"""Calls compiled functions on NumPy arrays, through MLIR's C interface."""

import ctypes
import math
import mmap
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from harness import toolchain
from harness.pool import DTYPES, Array

_free = ctypes.CDLL(None).free
_free.argtypes = [ctypes.c_void_p]


def describe(array: Array) -> Array:
    """A memref descriptor: two pointers, the offset, sizes and strides."""
    strides = [stride // array.itemsize for stride in array.strides]
    address = array.ctypes.data
    return np.array([address, address, 0, *array.shape, *strides], np.int64)


def place_at_guard(array: Array, is_at_end: bool) -> Array:
    """A copy of `array` between two pages that fault, which touches one of them."""
    page = mmap.PAGESIZE
    room = -(-array.nbytes // page) * page
    memory = np.frombuffer(mmap.mmap(-1, room + 2 * page), np.uint8)
    for offset in (0, page + room):
        guard = ctypes.c_void_p(memory.ctypes.data + offset)
        assert ctypes.CDLL(None).mprotect(guard, ctypes.c_size_t(page), 0) == 0
    start = page + (room - array.nbytes) * is_at_end
    copy = memory[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def _take(descriptor: list[int], element: str, rank: int) -> Array:
    """Copies a returned memref."""
    _, data, offset, *rest = descriptor
    dtype, shape = DTYPES[element], rest[:rank]
    size = math.prod(shape) * dtype.itemsize
    content = ctypes.string_at(data + offset * dtype.itemsize, size)
    return np.frombuffer(content, dtype).reshape(shape)


class Library:
    def __init__(self, path: Path) -> None:
        self._library = ctypes.CDLL(str(path.resolve()))
        self.is_guarded = hasattr(self._library, "guardsEnd")

    def guard(self, is_at_end: bool) -> None:
        """Chooses the side, in a library that was linked with `GUARD_ALLOCATIONS`."""
        ctypes.c_bool.in_dll(self._library, "guardsEnd").value = is_at_end

    def get_function(self, name: str) -> Callable[..., int]:
        """One that takes plain pointers."""
        return self._library[name]

    def get_address(self, name: str) -> ctypes.c_void_p:
        return ctypes.cast(self._library[f"_mlir_ciface_{name}"], ctypes.c_void_p)

    def count_allocated_bytes(self) -> int:
        """So far, by a library that was linked with `COUNT_ALLOCATIONS`."""
        return ctypes.c_int64.in_dll(self._library, "allocatedBytes").value

    def call(
        self, name: str, arguments: Sequence[Array], results: Sequence[tuple[str, int]]
    ) -> list[Array]:
        """`results` gives the element type and the rank of each result."""
        lengths = [3 + 2 * rank for _, rank in results]
        returned = np.zeros(sum(lengths), np.int64)
        descriptors = [returned] * bool(results) + list(map(describe, arguments))
        self._library[f"_mlir_ciface_{name}"](
            *(ctypes.c_void_p(descriptor.ctypes.data) for descriptor in descriptors)
        )
        parts = np.split(returned, np.cumsum(lengths, dtype=int))[:-1]
        arrays = [_take(part.tolist(), *each) for part, each in zip(parts, results, strict=True)]
        if not self.is_guarded:
            for part in parts:
                _free(int(part[0]))
        return arrays


def run_apart(action: Callable[[], object]) -> tuple[int | None, str, str]:
    """The exit code, the output and the errors of `action`, in a process of its own."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:

        def run() -> None:
            os.dup2(output.fileno(), 1)
            os.dup2(errors.fileno(), 2)
            action()
            ctypes.CDLL(None).fflush(None)

        sys.stdout.flush()
        child = multiprocessing.get_context("fork").Process(target=run)
        child.start()
        child.join()
        output.seek(0)
        errors.seek(0)
        return child.exitcode, output.read(), errors.read()


def compile_and_load(source: str, *lowerings: str, link_flags: Sequence[str] = ()) -> Library:
    """Takes `source` through `lowerings`, and on to machine code."""
    pipeline = ",".join([*lowerings, toolchain.TO_LLVM])
    with tempfile.TemporaryDirectory() as folder:
        return Library(
            toolchain.build_library(source, pipeline, Path(folder), link_flags=link_flags)
        )
