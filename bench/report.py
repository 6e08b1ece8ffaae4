"""The benchmark's tables, in Markdown, and its chart."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean

from layers import Layer

PEERS = ("oneDNN", "XNNPACK", "PyTorch", "IREE")
# Microseconds, for each layer and each contender that ran it.
Results = dict[Layer, dict[str, float]]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    rule = ["---"] + ["---:"] * (len(header) - 1)
    lines = (f"| {' | '.join(map(str, row))} |\n" for row in [header, rule, *rows])
    return "".join(lines)


def _micros(time: float | None) -> str:
    return "-" if time is None else f"{time:.{0 if time >= 100 else 1}f}"


def _ratio(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.2f}x"


def _speedups(
    results: Results, others: Sequence[str] = PEERS, ours: str = "vector"
) -> dict[Layer, float]:
    """The time of the fastest of `others` over ours, where both ran."""
    return {
        layer: min(times[name] for name in others if name in times) / times[ours]
        for layer, times in results.items()
        if ours in times and not times.keys().isdisjoint(others)
    }


def _summarize(results: Results) -> str:
    best = _speedups(results)
    measures = {
        "Best peer / vector": best,
        "The same, f32": {k: v for k, v in best.items() if k.element == "f32"},
        "The same, i8": {k: v for k, v in best.items() if k.element == "i8"},
        "Best peer / stream": _speedups(results, ours="stream"),
        "Upstream / vector": _speedups(results, ["upstream"]),
        "Upstream / linalg": _speedups(results, ["upstream"], "linalg"),
    }
    rows = [
        [name, _ratio(geometric_mean(ratios.values())), _ratio(min(ratios.values()))]
        for name, ratios in measures.items()
        if ratios
    ]
    return table(["Ratio of times", "Geometric mean", "Lowest"], rows)


def format_comparison(results: Results) -> str:
    order = ["vector", "stream", *PEERS, "linalg", "upstream"]
    names = [name for name in order if any(name in t for t in results.values())]
    speedups = _speedups(results)
    rows = [
        [
            layer.title,
            f"{layer.kind} {layer.kernel}/{layer.stride}",
            "x".join(map(str, layer.size)),
            _ratio(speedups.get(layer)),
            *(_micros(times.get(name)) for name in names),
        ]
        for layer, times in results.items()
    ]
    header = ["Layer", "Kernel/stride", "HxWxC", "Best peer / vector", *names]
    return f"{table(header, rows)}\n{_summarize(results)}"


def format_parallel(results: Results) -> str:
    speedups = _speedups(results, ["vector"], "parallel")
    rows = [
        [
            layer.title,
            "x".join(map(str, layer.input_shape)),
            *map(_micros, results[layer].values()),
            _ratio(speedup),
        ]
        for layer, speedup in speedups.items()
    ]
    if speedups:
        mean = geometric_mean(speedups.values())
        rows.append(["Geometric mean", "", "", "", _ratio(mean)])
    return table(["Layer", "NxHxWxC", "One thread", "Two threads", "Ratio"], rows)


def format_windows(results: Results, scratch: dict[Layer, tuple[int, int]]) -> str:
    rows = [
        [
            layer.title,
            _micros(times["vector"]),
            _micros(times["vector"] / (2 * layer.kernel)),
            *scratch[layer],
        ]
        for layer, times in results.items()
    ]
    header = ["Window", "Time", "Time / (kh + kw)", "Scratch buffers", "Scratch bytes"]
    return table(header, rows)


def draw_chart(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    speedups = _speedups(results)
    figure = Figure(figsize=(7, 1 + len(speedups) / 4), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(
        [layer.title for layer in speedups],
        [speedup - 1 for speedup in speedups.values()],
        left=1,
        color=["C0" if layer.element == "f32" else "C1" for layer in speedups],
    )
    axes.bar_label(
        bars, [f"{speedup:.1f}x" for speedup in speedups.values()], padding=3
    )
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.margins(x=0.1, y=0.01)
    axes.invert_yaxis()
    axes.set_xlabel("Time of the best peer / time of tosa-pool-to-vector")
    figure.savefig(path, dpi=100)
