"""Counts the instructions that our kernels execute under QEMU. A count is not a time."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from harness import toolchain
from harness.emulator import AARCH64, CORTEX_M55, Call
from layer import Layer
from native import SOURCES, describe_layer
from report import table
from workload import Workload


def _translate(layer: Layer, dynamic: bool, pipeline: str) -> str:
    return toolchain.translate(layer.write(dynamic).replace("@main", "@layer"), pipeline)


def count_on_neon(layers: list[Layer], folder: Path) -> str:
    """Beside the XNNPACK for arm64 that is unpacked under TOSAPOOL_ARM64."""
    root, plugin = Path(os.environ["TOSAPOOL_ARM64"]), folder / "count.so"
    libraries = root / "usr/lib/aarch64-linux-gnu"
    toolchain.run(["cc", "-shared", "-fPIC", SOURCES / "CountInstructions.c", "-o", plugin])
    clang: list[str | Path] = ["clang++-22", *AARCH64.flags, "-O2", f"-isystem{root}/usr/include"]
    for name in ("Repeat", "Compiled", "Xnnpack"):
        toolchain.run([*clang, "-c", SOURCES / f"{name}.cpp", "-o", folder / f"{name}.o"])
    link: list[str | Path] = [*clang, "-fuse-ld=lld", folder / "Repeat.o"]
    toolchain.run(
        [*link, folder / "Xnnpack.o", f"-L{libraries}", "-lXNNPACK", "-o", folder / "xnnpack"]
    )
    qemu: list[str | Path] = [
        "qemu-aarch64",
        "-cpu",
        "cortex-a76",
        "-L",
        "/usr/aarch64-linux-gnu",
        "-plugin",
        plugin,
    ]
    qemu += ["-E", f"LD_LIBRARY_PATH={libraries}"]

    def measure(number: int, layer: Layer) -> tuple[int, int]:
        own, work = folder / f"neon{number}", Workload(layer)
        files = [own.with_suffix(".layer"), own.with_suffix(".descriptor")]
        files[0].write_bytes(bytes(describe_layer(work, None)))
        files[1].write_bytes(work.descriptor.tobytes())
        llvm_ir = _translate(layer, True, f"tosa-pool-to-vector{{target=neon}},{toolchain.TO_LLVM}")
        objects = AARCH64.compile(llvm_ir, own.with_suffix(".o"), "-O3")
        toolchain.run([*link, folder / "Compiled.o", objects, "-o", own])

        def count(program: Path) -> int:
            """A second call has none of the set-up."""
            once, twice = (
                int(
                    subprocess.run(
                        [*qemu, program, *files, n], capture_output=True, check=True
                    ).stderr.split()[-1]
                )
                for n in "12"
            )
            return twice - once

        return count(own), count(folder / "xnnpack")

    with ThreadPoolExecutor(os.cpu_count()) as executor:
        counts = list(executor.map(measure, range(len(layers)), layers))
    ratios = [theirs / ours for ours, theirs in counts]
    rows = [
        [layer.title, layer.describe(), f"{ratio:.2f}x", f"{ours:,}", f"{theirs:,}"]
        for layer, ratio, (ours, theirs) in zip(layers, ratios, counts, strict=True)
    ]
    rows.append(["Geometric mean", "", f"{geometric_mean(ratios):.2f}x", "", ""])
    return table(["Layer", "Op", "XNNPACK / ours", "Ours", "XNNPACK"], rows)


def count_on_helium(layers: dict[Layer, int | None], folder: Path) -> str:
    """`layers` has the count that is recorded for CMSIS-NN, where there is one."""

    def measure(number: int, layer: Layer) -> tuple[int, int, int]:
        pipeline = "tosa-pool-to-vector{target=helium},pool-lower-to-llvm{bare-metal index-bits=32}"
        objects = CORTEX_M55.compile(
            _translate(layer, False, pipeline), folder / f"helium{number}.o", "-O3"
        )
        work = Workload(layer)
        call = Call("layer", [work.input], [np.empty(layer.output_shape, work.input.dtype)])
        (outcome,) = CORTEX_M55.run(objects, [call], is_bare_metal=True)
        work.require_right(outcome.results)
        code = int(toolchain.run([toolchain.get_tool("llvm-size"), objects]).split()[6])
        return outcome.instructions, code, outcome.stack_bytes

    with ThreadPoolExecutor(os.cpu_count()) as executor:
        figures = list(executor.map(measure, range(len(layers)), layers))
    rows, ratios = [], []
    for (layer, theirs), (ours, code, stack) in zip(layers.items(), figures, strict=True):
        ratios += [theirs / ours] if theirs else []
        shape = "x".join(map(str, layer.input_shape[1:]))
        beside = (
            [f"{theirs / ours:.2f}x", f"{ours:,}", f"{theirs:,}"]
            if theirs
            else ["-", f"{ours:,}", "-"]
        )
        rows.append([layer.name, layer.describe(), shape, *beside, code, stack])
    rows.append(
        ["Geometric mean", "", "", f"{geometric_mean(ratios):.2f}x" if ratios else "-", *[""] * 4]
    )
    return table(
        [
            "Layer",
            "Op",
            "Input",
            "CMSIS-NN / ours",
            "Ours",
            "CMSIS-NN",
            "Code (bytes)",
            "Stack (bytes)",
        ],
        rows,
    )
