"""The contenders that go through MLIR: our pipelines and upstream's."""

import ctypes
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from frameworks import get_torch_function
from harness import toolchain
from harness.runtime import Library
from layer import Layer
from native import Native
from workload import Timer, Workload


def export(layer: Layer, dialect: str) -> str:
    """`layer` as torch-mlir exports it, at its static shape."""
    import torch
    from torch_mlir import fx

    module = torch.nn.Module()
    module.forward = lambda x: get_torch_function(layer)(x)
    x = torch.zeros(layer.input_shape)
    return str(fx.export_and_import(module, x, output_type=dialect))


@dataclass(frozen=True)
class Lowering:
    """With no `passes`, the stock ones lower the pool in upstream's way."""

    native: Native
    runner: ctypes.CDLL
    passes: str = ""
    write: Callable[[Layer], str] = field(default=partial(Layer.write, dynamic=False))
    openmp: bool = False
    # Raises if a compiled function is wrong. By default, it must be the layer's pool.
    check: Callable[[Workload, Library], None] | None = None
    # How long clang took on each layer.
    compile_seconds: dict[Layer, float] = field(default_factory=dict, init=False)
    _built: dict[str, tuple[Path, float]] = field(default_factory=dict, init=False)

    def _build(self, source: str, *link_flags: str | Path) -> tuple[Path, float]:
        """A library, and the seconds that clang took."""
        to_llvm = toolchain.TO_OPENMP if self.openmp else toolchain.TO_LLVM
        pipeline = ",".join(filter(None, [self.passes, to_llvm]))
        llvm_ir = toolchain.translate(source, pipeline)
        objects = Path(tempfile.mkdtemp(dir=self.native.folder), "pool.o")
        start = time.perf_counter()
        toolchain.run([*self.native.clang, "-c", "-xir", "-", "-o", objects], llvm_ir)
        seconds = time.perf_counter() - start
        return toolchain.link(objects, self.openmp, link_flags), seconds

    def prepare(self, layer: Layer) -> Path:
        """Builds the library for `layer`, unless it is there."""
        source = self.write(layer)
        if source not in self._built:
            self._built[source] = self._build(source)
        path, self.compile_seconds[layer] = self._built[source]
        return path

    def __call__(self, work: Workload) -> Timer:
        path = self.prepare(work.layer)
        library = Library(path)
        if self.check:
            self.check(work, library)
        elif self.passes:
            work.require_right(library.call("main", [work.input], work.result_types))
        address = library.get_address("main").value
        timer = self.native.create_timer(self.runner, work, address)
        if not self.openmp:
            return timer
        set_threads = ctypes.CDLL(str(path)).omp_set_num_threads

        def time_on_two_threads(calls: int) -> float:
            set_threads(2)
            seconds = timer(calls)
            set_threads(1)
            return seconds

        return time_on_two_threads

    def measure_scratch(self, work: Workload) -> int:
        """The bytes that one call allocates, less those of its result."""
        library = Library(self._build(self.write(work.layer), *toolchain.COUNT_ALLOCATIONS)[0])
        library.call("main", [work.input], work.result_types)
        return library.count_allocated_bytes() - work.output.nbytes
