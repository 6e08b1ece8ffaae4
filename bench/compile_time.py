"""Times tosa-pool-to-linalg itself against upstream's pass."""

import itertools
import os
import re
import statistics
import subprocess
from pathlib import Path

from harness.toolchain import get_opt_command
from layers import MAIN
from report import table

PIPELINES = {
    "tosa-pool-to-linalg": "func.func(tosa-pool-to-linalg)",
    "tosa-to-linalg-named": "func.func(tosa-to-linalg-named)",
}


def _write_module(path: Path, count: int) -> None:
    """One pool in each function, of the kinds that upstream can lower too."""
    kinds = [layer.as_tosa(dynamic=False) for layer in MAIN]
    kinds += [layer.as_tosa(dynamic=True) for layer in MAIN if layer.kind == "max"]
    functions = zip(range(count), itertools.cycle(kinds))
    path.write_text("".join(f.replace("@pool", f"@pool{n}") for n, f in functions))


def _run(pipeline: str, module: Path) -> tuple[float, float, float]:
    """Seconds in the pipeline and in all, and the peak memory in MiB."""
    flags = ["--mlir-timing", "--mlir-disable-threading", "-o", os.devnull]
    command = [*get_opt_command(pipeline), *flags, str(module)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        timing = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{pipeline} failed:\n{timing}")
    passes, total = (
        float(re.findall(rf"([\d.]+) \(.*\) +{row}", timing)[0])
        for row in ("'func.func' Pipeline", "Total")
    )
    return passes, total, usage.ru_maxrss / 1024


def measure_compile_time(folder: Path, rounds: int) -> str:
    rows = []
    for count in (10_000, 100_000):
        module = folder / "pools.mlir"
        _write_module(module, count)
        runs = [[_run(p, module) for p in PIPELINES.values()] for _ in range(rounds)]
        for name, samples in zip(PIPELINES, zip(*runs, strict=True), strict=True):
            passes, total, memory = map(statistics.median, zip(*samples, strict=True))
            rows.append([name, count, f"{passes:.2f}", f"{total:.2f}", round(memory)])
    header = ["Pipeline", "Pools", "Passes (s)", "Whole run (s)", "Peak memory (MiB)"]
    return table(header, rows)
