"""Times tosa-pool-to-linalg itself against upstream's pass."""

import itertools
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from harness.toolchain import get_opt_command
from layers import CHANNELS_LAST
from report import table

PIPELINES = {
    "tosa-pool-to-linalg": "func.func(tosa-pool-to-linalg)",
    "tosa-to-linalg-named": "func.func(tosa-to-linalg-named)",
}
# A child's peak memory starts from its parent's, so the parent must be small.
LAUNCHER = """
import resource, subprocess, sys
subprocess.check_call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _write_module(path: Path, count: int) -> None:
    """One pool in each function, of the kinds that upstream can lower too. Half are
    maxes at dynamic sizes."""
    maxes = [layer for layer in CHANNELS_LAST if layer.pool.kind == "max"]
    pairs = zip(CHANNELS_LAST, itertools.cycle(maxes))
    kinds = [f for one, other in pairs for f in (one.write(False), other.write(dynamic=True))]
    functions = zip(range(count), itertools.cycle(kinds))
    path.write_text("".join(f.replace("@main", f"@pool{n}") for n, f in functions))


def _run(pipeline: str, module: Path) -> tuple[float, float, float]:
    """Seconds in the pipeline and in all, and the peak memory in MiB."""
    flags = ["--mlir-timing", "--verify-each=false", "--mlir-disable-threading", "-o", os.devnull]
    command = [*get_opt_command(pipeline), *flags, str(module)]
    done = subprocess.run(
        [sys.executable, "-c", LAUNCHER, *command], capture_output=True, text=True
    )
    if done.returncode != 0:
        raise SystemExit(f"{pipeline} failed:\n{done.stderr}")
    passes, total = (
        float(re.findall(rf"([\d.]+) \(.*\) +{row}", done.stderr)[0])
        for row in ("'func.func' Pipeline", "Total")
    )
    return passes, total, int(done.stdout) / 1024


def measure_compile_time(folder: Path, rounds: int) -> str:
    rows = []
    for count in (1, 10_000, 100_000):
        module = folder / "pools.mlir"
        _write_module(module, count)
        runs = [[_run(p, module) for p in PIPELINES.values()] for _ in range(rounds)]
        for name, samples in zip(PIPELINES, zip(*runs, strict=True), strict=True):
            passes, total, memory = map(statistics.median, zip(*samples, strict=True))
            rows.append([name, count, f"{passes:.2f}", f"{total:.2f}", round(memory)])
    header = ["Pipeline", "Pools", "Passes (s)", "Whole run (s)", "Peak memory (MiB)"]
    return table(header, rows)
