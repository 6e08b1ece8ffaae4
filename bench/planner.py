"""Forces each kernel that applies on seeded shapes, and compares the chosen one with the best."""

import math
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from statistics import geometric_mean

from harness import kernels
from harness.pool import Axis, Kind, Pool
from layer import Layer
from lowerings import Lowering
from report import table
from workload import Contender, Timer, Workload, measure

# The input of a layer has about this many elements.
_ELEMENTS = (30_000, 600_000)
_CHANNELS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128, 200, 256, 512]


def _draw_axis(rng: Random) -> Axis:
    kernel = rng.choice([2, 2, 3, 3, 3, 3, 4, 5, 5, 6, 7, 8, 9, 11, 13, 17, 25])
    stride = rng.choice([1, 1, 2, 2, min(3, kernel), kernel])
    dilation = rng.choice([*[1] * 9, 2])
    pad = rng.choice([0, (kernel - 1) * dilation // 2]) * (stride < kernel)
    return Axis(kernel, stride=stride, dilation=dilation, pad_before=pad, pad_after=pad)


def draw_layer(rng: Random, name: str) -> Layer:
    rank, axis = rng.choice([1, 2, 2, 2, 2, 2, 2, 3]), _draw_axis(rng)
    while rank == 3 and (axis.kernel or 0) > 5:
        axis = _draw_axis(rng)
    axis = rng.choice([*[axis] * 10, Axis(), Axis(outputs=rng.choice([2, 3, 6, 7]))])
    kinds: list[Kind] = ["max", "avg"]
    pool = Pool(rng.choice(kinds), "f32", (axis,) * rank, channels_last=rng.random() < 0.6)
    channels = rng.choice(_CHANNELS)
    pixels = math.exp(rng.uniform(*map(math.log, _ELEMENTS))) / channels
    size = max(round(pixels ** (1 / rank)), (axis.kernel or 8) * axis.dilation + 1)
    return Layer(name, pool, channels, (size,) * rank).with_element(rng.choice(["f32", "i8"]))


def _describe(layer: Layer) -> str:
    shape = "x".join(map(str, layer.input_shape[1:]))
    return f"{layer.describe()} {layer.pool.element} {shape}"


def _time_kernels(layer: Layer, ours: Lowering, stream: Contender, rounds: int) -> dict[str, float]:
    """The times of the stream and of each kernel that applies. The chosen one is first."""
    lowerings: dict[str, Lowering] = {}
    for forced in ["", *kernels.NAMES]:
        options = f" kernel={forced}" * bool(forced)
        passes = ours.passes.replace("}", f"{options}}}")
        _, remarks = kernels.explain(ours.write(layer), passes.replace("}", " explain}"))
        # A kernel for a special case at run time comes ahead of the usual one.
        name = re.findall(r"the (\w+) kernel(?![^;]*covers a plane)", remarks[-1])[0]
        if forced in ("", name):
            lowerings.setdefault(name, replace(ours, passes=passes))
    work = Workload(layer)
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        list(executor.map(partial(Lowering.prepare, layer=layer), lowerings.values()))
    timers: dict[str, Timer] = {name: lowering(work) for name, lowering in lowerings.items()}
    return measure(timers | {"stream": stream(work)}, rounds)


def measure_planner(ours: Lowering, stream: Contender, count: int, seed: int, rounds: int) -> str:
    rng, rows, losses, gaps = Random(seed), [], [], []
    for number in range(count):
        print(f"[{number + 1}/{count}]", file=sys.stderr)
        layer = draw_layer(rng, "")
        times = _time_kernels(layer, ours, stream, rounds)
        floor = times.pop("stream")
        chosen, best = next(iter(times)), min(times, key=times.__getitem__)
        losses.append(times[chosen] / times[best])
        gaps.append(times[chosen] / floor)
        rows.append([_describe(layer), chosen, best, f"{losses[-1]:.2f}x", f"{gaps[-1]:.2f}x"])
    worst = [row for _, row in sorted(zip(losses, rows, strict=True), reverse=True)[:12]]
    worst.append(
        ["Geometric mean", "", "", *(f"{geometric_mean(each):.2f}x" for each in (losses, gaps))]
    )
    return table(["Layer", "Chosen", "Best", "Chosen / best", "Chosen / stream"], worst)
