"""Times the named ops inside IREE, beside IREE's own lowering of the static TOSA pool."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import geometric_mean

from frameworks import compile_for_iree, load_in_iree
from harness import toolchain
from harness.ir.tosa import tosa_function
from layer import Layer
from report import Ratios, Results, format_results, get_ratios, table
from workload import Timer, Workload, measure, repeat

# From this many taps along each axis on, a window that slides counts as wide.
WIDE = 9


def _write(layer: Layer) -> dict[str, str]:
    """What each contender gives to IREE. A height or a width of 1 is never dynamic."""
    shape = (layer.batch, *(1 if size == 1 else None for size in layer.spatial), layer.channels)
    lower = partial(toolchain.optimize, pipeline="tosa-pool-to-linalg")
    return {
        "IREE": layer.write(dynamic=False),
        "static": lower(layer.write(dynamic=False)),
        "dynamic": lower(tosa_function("main", layer.pool, shape, shape)),
    }


def _is_wide(layer: Layer) -> bool:
    return all(
        (axis.kernel or 0) >= max(WIDE, 2 * axis.stride) and size > 1
        for axis, size in zip(layer.pool.axes, layer.output_shape[1:3], strict=True)
    )


def _summarize(ratios: dict[str, Ratios]) -> str:
    rows = []
    groups: dict[str, Callable[[Layer], bool]] = {"All": lambda _: True, "Wide": _is_wide}
    for group, is_in in groups.items():
        for name, each in ratios.items():
            if chosen := [ratio for layer, ratio in each.items() if is_in(layer)]:
                figures = (f"{figure(chosen):.2f}x" for figure in (geometric_mean, min))
                rows.append([group, name, len(chosen), *figures])
    return table(["Layers", "Ratio", "Count", "Mean", "Lowest"], rows)


def compare_in_iree(layers: Sequence[Layer], cpu: str, rounds: int) -> str:
    results: Results = {}
    for number, layer in enumerate(layers, 1):
        print(f"[{number}/{len(layers)}] {layer.title}", file=sys.stderr)
        sources, work = _write(layer), Workload(layer)
        with ThreadPoolExecutor(os.cpu_count()) as executor:
            binaries = executor.map(partial(compile_for_iree, cpu=cpu), sources.values())
        timers: dict[str, Timer] = {}
        for name, binary in zip(sources, binaries, strict=True):
            call = load_in_iree(binary, work)
            if name != "IREE":
                work.require_right([call().to_host()])
            timers[name] = partial(repeat, call)
        results[layer] = measure(timers, rounds)
    ratios = {f"IREE / {n}": get_ratios(results, ["IREE"], n) for n in ("static", "dynamic")}
    return f"{format_results(results, ratios, {})}\n{_summarize(ratios)}"
