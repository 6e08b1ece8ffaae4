"""The contenders that go through MLIR: our pipelines and upstream's."""

import ctypes
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import toolchain
from harness.runtime import Library
from native import SOURCES, Native
from workload import Timer, Workload


@dataclass(frozen=True)
class Lowering:
    """With no `passes`, the stock pipeline lowers the pool in upstream's way."""

    native: Native
    runner: ctypes.CDLL
    passes: str = ""
    dynamic: bool = False
    threads: int | None = None

    def _build(self, work: Workload, *link_flags: str | Path) -> Path:
        stock = toolchain.get_stock_pipeline(threads=self.threads)
        pipeline = ",".join(filter(None, [self.passes, stock]))
        llvm_ir = toolchain.translate(work.layer.as_tosa(self.dynamic), pipeline)
        objects = Path(tempfile.mkdtemp(dir=self.native.folder), "pool.o")
        toolchain.run([*self.native.clang, "-c", "-xir", "-", "-o", objects], llvm_ir)
        return toolchain.link(objects, bool(self.threads), link_flags)

    def __call__(self, work: Workload) -> Timer:
        library = Library(self._build(work))
        if self.passes:
            results = library.call("pool", [work.input], [(work.layer.element, 4)])
            work.require_right(results)
        address = library.get_address("pool").value
        return self.native.create_timer(self.runner, work, address)

    def measure_scratch(self, work: Workload) -> tuple[int, int]:
        """The allocations of one call and their bytes, less the result's."""
        counter = SOURCES / "Allocations.cpp"
        path = self._build(work, "-fPIC", counter, "-Wl,--wrap=malloc")
        Library(path).call("pool", [work.input], [(work.layer.element, 4)])
        count, size = (
            ctypes.c_int64.in_dll(ctypes.CDLL(str(path)), name).value
            for name in ("numAllocations", "allocatedBytes")
        )
        alignment = 64
        return count - 1, size - count * alignment - work.output.nbytes
