"""Times TosaPool's code against upstream's and the kernel libraries'."""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import layers
import report
from compile_time import measure_compile_time
from frameworks import Contender, load_iree, load_pytorch
from harness.toolchain import ROOT, ToolError
from lowerings import Lowering
from native import CONDA_FLAGS, Native
from workload import UnsupportedError, Workload, measure

COMPARISONS = {"main": layers.MAIN, "shapes": layers.SHAPES, "types": layers.TYPES}
SECTIONS = [*COMPARISONS, "windows", "parallel", "compile-time"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    add("--layers", default="", metavar="REGEX", help="only the layers that match")
    add("--skip", nargs="+", default=[], choices=[*report.PEERS, "linalg", "upstream"])
    add("--rounds", type=int, default=9)
    add("--vector-bits", type=int, help="instead of the pipeline's default")
    add("--avx2", action="store_true", help="hold all but XNNPACK to AVX2")
    add("--output", type=Path, default=ROOT / "build/bench", metavar="FOLDER")
    return parser.parse_args()


class Benchmark:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments = arguments
        self.cores = os.sched_getaffinity(0)
        self.cpu = "x86-64-v3" if arguments.avx2 else "native"
        self.native = Native(folder, self.cpu)
        self.upstream = Lowering(self.native, self.native.load("Compiled"))
        self.vector = self._get_vector_lowering(threads=None)
        self.missing: list[str] = []

    def _get_vector_lowering(self, threads: int | None) -> Lowering:
        options = f"parallel={str(bool(threads)).lower()}"
        if self.arguments.vector_bits:
            options += f" vector-bits={self.arguments.vector_bits}"
        passes = f"tosa-pool-to-vector{{{options}}}"
        return replace(self.upstream, passes=passes, dynamic=True, threads=threads)

    def _load_native(self, name: str, *flags: str) -> Contender:
        return partial(self.native.create_timer, self.native.load(name, flags))

    def load_contenders(self) -> dict[str, Contender]:
        loaders: dict[str, Callable[[], Contender]] = {
            "stream": lambda: self._load_native("Stream"),
            "PyTorch": load_pytorch,
            "oneDNN": lambda: self._load_native("OneDnn", *CONDA_FLAGS, "-ldnnl"),
            "XNNPACK": lambda: self._load_native("Xnnpack", "-lXNNPACK"),
            "IREE": lambda: load_iree(self.cpu),
            "linalg": lambda: replace(self.upstream, passes="tosa-pool-to-linalg"),
            "upstream": lambda: self.upstream,
        }
        contenders: dict[str, Contender] = {"vector": self.vector}
        for name, load in loaders.items():
            if name in self.arguments.skip:
                self.missing.append(f"{name} (skipped)")
                continue
            try:
                contenders[name] = load()
            except (ImportError, OSError, ToolError) as error:
                print(f"cannot run {name}: {error}", file=sys.stderr)
                self.missing.append(name)
        return contenders

    def time(
        self, candidates: list[layers.Layer], contenders: dict[str, Contender]
    ) -> report.Results:
        chosen = [c for c in candidates if re.search(self.arguments.layers, c.title)]
        results = {}
        for number, layer in enumerate(chosen, 1):
            print(f"[{number}/{len(chosen)}] {layer.title}", file=sys.stderr)
            work, timers = Workload(layer), {}
            # OpenMP pins this thread, and the compilers would inherit that.
            unpin = partial(os.sched_setaffinity, 0, self.cores)
            with ThreadPoolExecutor(len(self.cores), initializer=unpin) as executor:
                jobs = {n: executor.submit(c, work) for n, c in contenders.items()}
            for name, job in jobs.items():
                with suppress(UnsupportedError):
                    timers[name] = job.result()
            results[layer] = measure(timers, self.arguments.rounds)
        return results

    def run(self) -> Iterator[tuple[str, str]]:
        """Gives the name and the text of each section."""
        sections = self.arguments.sections
        comparisons = [name for name in COMPARISONS if name in sections]
        contenders = self.load_contenders() if comparisons else {}
        for name in comparisons:
            results = self.time(COMPARISONS[name], contenders)
            report.draw_chart(results, self.arguments.output / f"{name}.png")
            yield name, report.format_comparison(results)
        if "windows" in sections:
            results = self.time(layers.WINDOWS, {"vector": self.vector})
            scratch = {k: self.vector.measure_scratch(Workload(k)) for k in results}
            yield "windows", report.format_windows(results, scratch)
        if "parallel" in sections:
            both: dict[str, Contender] = {"vector": self.vector}
            both["parallel"] = self._get_vector_lowering(threads=2)
            yield "parallel", report.format_parallel(self.time(layers.PARALLEL, both))
        if "compile-time" in sections:
            print("timing the passes", file=sys.stderr)
            rounds = min(self.arguments.rounds, 3)
            yield "compile-time", measure_compile_time(self.native.folder, rounds)
        if self.missing:
            yield "not run", ", ".join(self.missing) + "\n"


def main() -> None:
    arguments = parse_arguments()
    os.environ.update(OMP_NUM_THREADS="1", OMP_PROC_BIND="spread")
    if arguments.avx2:
        os.environ.update(ONEDNN_MAX_CPU_ISA="AVX2", ATEN_CPU_CAPABILITY="avx2")
    arguments.output.mkdir(parents=True, exist_ok=True)
    path = arguments.output / "results.md"
    with tempfile.TemporaryDirectory() as folder, path.open("w") as results:
        for name, text in Benchmark(arguments, Path(folder)).run():
            for stream in (sys.stdout, results):
                print(f"## {name}\n\n{text}", file=stream, flush=True)
    print(f"wrote {path} and the charts beside it", file=sys.stderr)


if __name__ == "__main__":
    main()
