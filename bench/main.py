"""Times TosaPool's code against upstream's and the kernel libraries'."""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path

import frameworks
import layers
import neighbors
from compile_time import measure_compile_time
from cores import compare_on_cores
from growth import measure_growth
from harness.tiling import Tiling, tile
from harness.toolchain import ROOT, ToolError
from layer import Layer
from lowerings import Lowering, export
from named_ops import compare_in_iree
from native import CONDA_FLAGS, Native
from planner import measure_planner
from report import PEERS, Results, format_results, get_ratios
from sweep import run_sweep
from workload import Contender, UnsupportedError, Workload, measure

SECTIONS = [
    *layers.GROUPS,
    "iree",
    "exports",
    "blocks",
    "quantized",
    "tiles",
    "named-ops",
    "windows",
    "sweep",
    "parallel",
    "compile-time",
    "growth",
    "cores",
    "planner",
]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    add("--layers", default="", metavar="REGEX", help="only the layers that match")
    add("--skip", nargs="+", default=[], choices=PEERS)
    add("--rounds", type=int, default=9)
    add("--shapes", type=int, default=300, help="how many the section planner draws")
    add("--seed", type=int, default=1, help="of those shapes")
    add("--target", default="portable", help="of the kernels that are timed")
    add("--vector-bits", type=int, help="instead of the pipeline's default")
    add("--avx2", action="store_true", help="hold us, oneDNN, PyTorch and IREE to AVX2")
    add("--output", type=Path, default=ROOT / "build/bench", metavar="FOLDER")
    return parser.parse_args()


class Benchmark:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments = arguments
        self.cpu = "x86-64-v3" if arguments.avx2 else "native"
        self.native = Native(folder, self.cpu)
        self.upstream = Lowering(self.native, self.native.load("Compiled"))
        self.stream = self._load_native("Stream")
        self.missing: list[str] = []

    def get_vector(self, source: str = "tosa", parallel: bool = False) -> Lowering:
        """Our kernels, at dynamic batch and spatial sizes."""
        options = f"target={self.arguments.target} parallel={str(parallel).lower()}"
        if self.arguments.vector_bits:
            options += f" vector-bits={self.arguments.vector_bits}"
        passes = f"{source}-pool-to-vector{{{options}}}"
        write = partial(Layer.write, dynamic=True)
        return replace(self.upstream, passes=passes, write=write, openmp=parallel)

    def _load_native(self, name: str, *flags: str) -> Contender:
        return partial(self.native.create_timer, self.native.load(name, flags))

    @cached_property
    def peers(self) -> dict[str, Contender]:
        """The streaming loop, and each peer that loads."""
        loaders: dict[str, Callable[[], Contender]] = {
            "stream": lambda: self.stream,
            "PyTorch": frameworks.load_pytorch,
            "oneDNN": lambda: self._load_native("OneDnn", *CONDA_FLAGS, "-ldnnl"),
            "XNNPACK": lambda: self._load_native("Xnnpack", "-lXNNPACK"),
            "onnxruntime": frameworks.load_onnxruntime,
            "OpenVINO": frameworks.load_openvino,
            "IREE": lambda: frameworks.load_iree(self.cpu),
        }
        peers = {}
        for name, load in loaders.items():
            if name in self.arguments.skip:
                self.missing.append(f"{name} (skipped)")
                continue
            try:
                peers[name] = load()
            except (ImportError, OSError, ToolError) as error:
                print(f"cannot run {name}: {error}", file=sys.stderr)
                self.missing.append(name)
        return peers

    def choose(self, group: Iterable[Layer]) -> list[Layer]:
        return [each for each in group if re.search(self.arguments.layers, each.title)]

    def time(self, group: list[Layer], contenders: Mapping[str, Contender]) -> Results:
        chosen = self.choose(group)
        results = {}
        for number, layer in enumerate(chosen, 1):
            print(f"[{number}/{len(chosen)}] {layer.title}", file=sys.stderr)
            work, timers = Workload(layer), {}
            for name, contender in contenders.items():
                with suppress(UnsupportedError):
                    timers[name] = contender(work)
            results[layer] = measure(timers, self.arguments.rounds)
        return results

    def compare(self, group: list[Layer]) -> str:
        vector = self.get_vector()
        results = self.time(group, {"ours": vector, **self.peers})
        ratios = {
            "Best peer / ours": get_ratios(results, PEERS, "ours"),
            "Ours / stream": get_ratios(results, ["ours"], "stream"),
        }
        seconds = {k: f"{v:.1f}" for k, v in vector.compile_seconds.items()}
        return format_results(results, ratios, {"clang (s)": seconds})

    def compare_exports(self) -> str:
        if not all(map(find_spec, ["torch", "torch_mlir"])):
            self.missing.append("the exports")
            return ""
        routes = {
            "TOSA": replace(self.get_vector(), write=partial(export, dialect="tosa")),
            "linalg": replace(
                self.get_vector("linalg"), write=partial(export, dialect="linalg-on-tensors")
            ),
        }
        bare = replace(self.get_vector(), write=self.upstream.write)
        results = self.time(layers.EXPORTS, {**routes, "bare": bare, **self.peers})
        ratios = {f"Best peer / {r}": get_ratios(results, PEERS, r) for r in routes}
        ratios |= {f"{r} / bare": get_ratios(results, [r], "bare") for r in routes}
        return format_results(results, ratios, {})

    def compare_blocks(self) -> str:
        if not all(map(find_spec, ["torch", "torch_mlir", "onnxruntime", "openvino"])):
            self.missing.append("the blocks")
            return ""
        bare = replace(self.get_vector("linalg"), write=self.upstream.write)
        peers = neighbors.load_peers()
        ours = {"ours": neighbors.lower_exported(bare), "bare": bare}
        results = self.time(layers.FLOAT_BLOCKS, ours | peers)
        ratios = {
            "Ours / bare": get_ratios(results, ["ours"], "bare"),
            "Best peer / ours": get_ratios(results, list(peers), "ours"),
        }
        return format_results(results, ratios, {})

    def compare_quantized(self) -> str:
        bare = replace(self.get_vector(), write=self.upstream.write)
        results = self.time(
            list(neighbors.QUANTIZED), {"ours": neighbors.lower_quantized(bare), "bare": bare}
        )
        return format_results(results, {"Ours / bare": get_ratios(results, ["ours"], "bare")}, {})

    def compare_tiles(self) -> str:
        def write_bands(layer: Layer) -> str:
            tiling = Tiling("tile_using_for", layer.pool.shape(0, (8, 0), 0))
            return tile(layer.write(dynamic=False), {"main": tiling}, "convert-tosa-to-pool")

        whole = replace(self.get_vector(), write=self.upstream.write)
        results = self.time(
            layers.TILED, {"bands": replace(whole, write=write_bands), "whole": whole}
        )
        return format_results(
            results, {"Bands / whole": get_ratios(results, ["bands"], "whole")}, {}
        )

    def compare_named_ops(self) -> str:
        ours = replace(self.upstream, passes="tosa-pool-to-linalg")
        results = self.time(layers.CHANNELS_LAST, {"ours": ours, "upstream": self.upstream})
        ratios = {"Upstream / ours": get_ratios(results, ["upstream"], "ours")}
        return format_results(results, ratios, {})

    def measure_windows(self) -> str:
        vector = self.get_vector()
        results = self.time(layers.WINDOWS, {"ours": vector})
        more = {
            "Time / (kh + kw)": {
                layer: f"{times['ours'] / sum(layer.get_list('kernel')):.1f}"
                for layer, times in results.items()
            },
            "Scratch (KiB)": {
                layer: str(vector.measure_scratch(Workload(layer)) // 1024) for layer in results
            },
        }
        return format_results(results, {}, more)

    def measure_parallel(self) -> str:
        both = {"one": self.get_vector(), "two": self.get_vector(parallel=True)}
        results = self.time(layers.PARALLEL, both)
        return format_results(results, {"One / two": get_ratios(results, ["one"], "two")}, {})

    def run(self, section: str) -> str:
        if section in layers.GROUPS:
            return self.compare(layers.GROUPS[section])
        rounds = min(self.arguments.rounds, 3)
        # The reference would take hours on the largest windows, which the tests cover.
        unchecked = replace(self.get_vector(), check=lambda *_: None)
        sections: dict[str, Callable[[], str]] = {
            "iree": lambda: compare_in_iree(
                self.choose(layers.NAMED), self.cpu, self.arguments.rounds
            ),
            "exports": self.compare_exports,
            "cores": lambda: compare_on_cores(self.arguments.layers, self.native.folder),
            "planner": lambda: measure_planner(
                self.get_vector(), self.stream, self.arguments.shapes, self.arguments.seed, rounds
            ),
            "sweep": lambda: run_sweep(
                lambda group: self.time(group, {"ours": unchecked, "stream": self.stream})
            ),
            "blocks": self.compare_blocks,
            "quantized": self.compare_quantized,
            "tiles": self.compare_tiles,
            "named-ops": self.compare_named_ops,
            "windows": self.measure_windows,
            "parallel": self.measure_parallel,
            "compile-time": lambda: measure_compile_time(self.native.folder, rounds),
            "growth": lambda: measure_growth(rounds),
        }
        return sections[section]()


def main() -> None:
    arguments = parse_arguments()
    os.environ.update(OMP_NUM_THREADS="1")
    if arguments.avx2:
        os.environ.update(ONEDNN_MAX_CPU_ISA="AVX2", ATEN_CPU_CAPABILITY="avx2")
    arguments.output.mkdir(parents=True, exist_ok=True)
    path = arguments.output / "results.md"
    with tempfile.TemporaryDirectory() as folder, path.open("w") as results:
        benchmark = Benchmark(arguments, Path(folder))

        def write(heading: str, text: str) -> None:
            for stream in (sys.stdout, results):
                print(f"## {heading}\n\n{text}", file=stream, flush=True)

        for section in arguments.sections:
            write(section, benchmark.run(section))
        if benchmark.missing:
            write("not run", ", ".join(benchmark.missing))
    print(f"wrote {path}", file=sys.stderr)


if __name__ == "__main__":
    main()
