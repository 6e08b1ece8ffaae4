"""Runs what tosa-pool-compile makes for other cores under QEMU, beside the libraries' counts.

peers.csv has the best library's figure for each core and layer. docs/performance.md says
how those were taken.
"""

import csv
import itertools
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple, cast

import numpy as np

import cycles
from harness import emulator, toolchain
from harness.emulator import Call, Machine
from harness.pool import Axis, Kind, Pool
from layer import Layer
from layers import MICROCONTROLLER
from report import table
from workload import Workload

# By its name in peers.csv: each core, and its name to llvm-mca if cycles are estimated.
CORES: dict[str, tuple[Machine, str | None]] = {
    "m0plus": (emulator.CORTEX_M0PLUS, None),
    "m4": (emulator.CORTEX_M4, None),
    "m55": (emulator.CORTEX_M55, None),
    "a55": (emulator.on_linux("cortex-a55"), "cortex-a55"),
    "a76": (emulator.AARCH64, None),
    "v2": (emulator.on_linux("neoverse-v2"), "neoverse-v2"),
    "rvv256": (emulator.RISCV64, "spacemit-x60"),
}


class Trial(NamedTuple):
    core: str
    layer: Layer
    # The best library's figure, where one was taken.
    peer: int | None


def _read_layer(row: dict[str, str]) -> Layer:
    shape, kernel, stride, pad = (
        [*map(int, row[key].split("x"))] for key in ("nhwc", "kernel", "stride", "pad")
    )
    axes = tuple(
        Axis(kernel[n], stride=stride[n], pad_before=pad[2 * n], pad_after=pad[2 * n + 1])
        for n in range(2)
    )
    pool = Pool(cast(Kind, row["op"]), "f32", axes)
    return Layer(row["layer"], pool, shape[3], tuple(shape[1:3])).with_element(row["type"])


def _list_trials() -> list[Trial]:
    with Path(__file__).with_name("peers.csv").open() as file:
        trials = [Trial(r["core"], _read_layer(r), int(r["best"])) for r in csv.DictReader(file)]
    groups = {(core, layer.pool.element) for core, layer, _ in trials if CORES[core][0].board}
    trials += [
        Trial(core, layer.with_element(element), None)
        for core, element in groups
        for layer in MICROCONTROLLER
    ]
    return sorted(trials, key=lambda trial: (trial.core, trial.layer.pool.element))


def _measure(trial: Trial, path: Path) -> tuple[int, int, int]:
    """Our figure, and the bytes of code and of stack."""
    (machine, model), layer = CORES[trial.core], trial.layer
    # With scratch on the stack, the function calls nothing that would go uncounted.
    options = [] if machine.board else ["--bare-metal", "--stack-bytes=1000000"]
    machine.compile_model(layer.write(dynamic=False), path, "--name=layer", *options)
    work = Workload(layer)
    calls = [Call("layer", [work.input], [np.empty(layer.output_shape, work.input.dtype)])]
    (outcome,) = machine.run(path, calls, is_bare_metal=True)
    work.require_right(outcome.results)
    code = int(toolchain.run([toolchain.get_tool("llvm-size"), path]).split()[6])
    stack = int(re.findall(r"_STACK_BYTES (\d+)", path.with_suffix(".h").read_text())[0])
    if machine.board:
        return outcome.instructions, code, stack
    executed = cycles.trace(machine, machine.build(path, calls, is_bare_metal=True), "layer")
    figure = cycles.estimate_cycles(executed, machine.triple, model) if model else len(executed)
    return figure, code, stack


def compare_on_cores(pattern: str, folder: Path) -> str:
    """`pattern` is matched against, for example, `m4 cifar i8`."""
    trials = [t for t in _list_trials() if re.search(pattern, f"{t.core} {t.layer.title}")]
    paths = (folder / f"core{number}.o" for number in itertools.count())
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        figures = list(executor.map(_measure, trials, paths))

    rows, ratios = [], dict[tuple[str, str], list[float]]()
    for (core, layer, peer), (ours, code, stack) in zip(trials, figures, strict=True):
        if peer:
            ratios.setdefault((core, layer.pool.element), []).append(peer / ours)
        ratio = f"{peer / ours:.2f}x" if peer else "-"
        rows.append([core, layer.title, layer.describe(), ratio, ours, peer or "-", code, stack])
    header = ["Core", "Layer", "Op", "Peer / ours", "Ours", "Peer", "Code (bytes)", "Stack"]
    means = [
        [*group, len(each), f"{geometric_mean(each):.2f}x", f"{min(each):.2f}x"]
        for group, each in ratios.items()
    ]
    return f"{table(header, rows)}\n{table(['Core', 'Type', 'Layers', 'Mean', 'Lowest'], means)}"
