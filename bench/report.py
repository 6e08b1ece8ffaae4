"""The benchmark's tables, in Markdown."""

from collections.abc import Iterable, Sequence
from statistics import geometric_mean

from layer import Layer

PEERS = ("oneDNN", "XNNPACK", "PyTorch", "onnxruntime", "OpenVINO", "IREE")
# Microseconds, for each layer and each contender that ran it.
Results = dict[Layer, dict[str, float]]
Ratios = dict[Layer, float]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    rule = ["---"] + ["---:"] * (len(header) - 1)
    lines = (f"| {' | '.join(map(str, row))} |\n" for row in [header, rule, *rows])
    return "".join(lines)


def _micros(time: float | None) -> str:
    return "-" if time is None else f"{time:.{0 if time >= 100 else 1}f}"


def _ratio(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.2f}x"


def get_ratios(results: Results, others: Sequence[str], ours: str) -> Ratios:
    """The time of the fastest of `others` over ours, where both ran."""
    return {
        layer: min(times[name] for name in others if name in times) / times[ours]
        for layer, times in results.items()
        if ours in times and not times.keys().isdisjoint(others)
    }


def format_results(
    results: Results, ratios: dict[str, Ratios], more: dict[str, dict[Layer, str]]
) -> str:
    """A row for each layer: its `ratios`, each contender's time, and `more`."""
    names = list(dict.fromkeys(name for times in results.values() for name in times))
    rows = [
        [
            layer.title,
            layer.describe(),
            "x".join(map(str, layer.input_shape[layer.batch == 1 :])),
            *(_ratio(each.get(layer)) for each in ratios.values()),
            *(_micros(times.get(name)) for name in names),
            *(each[layer] for each in more.values()),
        ]
        for layer, times in results.items()
    ]
    means = [_ratio(geometric_mean(each.values()) if each else None) for each in ratios.values()]
    rows.append(["Geometric mean", "", "", *means, *[""] * (len(names) + len(more))])
    return table(["Layer", "Op", "Input", *ratios, *names, *more], rows)
