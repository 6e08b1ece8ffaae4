"""Random calls of Torch's pools."""

from random import Random

from harness.draw.common import Sizes, hide_sizes
from harness.ir.torch import Call


def _draw_list(rng: Random, choices: list[int], num_axes: int) -> list[int]:
    """A list of one element stands for every axis."""
    return rng.choices(choices, k=1 if rng.random() < 0.3 else num_axes)


def _draw_window(rng: Random, kind: str, num_axes: int) -> list[object]:
    kernel = _draw_list(rng, [1, 2, 3, 3, 4, 5], num_axes)
    stride = [] if rng.random() < 0.2 else _draw_list(rng, [1, 2, 3], num_axes)
    padding = _draw_list(rng, [0, min(kernel) // 2], num_axes)
    ceil_mode = rng.random() < 0.5
    if kind == "max":
        return [kernel, stride, padding, _draw_list(rng, [1, 1, 2], num_axes), ceil_mode]
    divisor = [rng.choice([None, None, 3, -2])] if num_axes > 1 else []
    return [kernel, stride, padding, ceil_mode, rng.random() < 0.5, *divisor]


def draw_call(rng: Random) -> Call:
    kind, num_axes = rng.choice(["max", "avg"]), rng.randint(1, 3)
    elements = ["f32", "f32", "f64", "f16", "bf16", "si64"]
    element = rng.choice(elements + ["si8", "ui8"] * (kind == "max"))
    sizes = [rng.randint(5, 12) for _ in range(num_axes)]
    shape = (*rng.choice([[3], [1, 9], [2, 3]]), *sizes)
    name = f"{kind}_pool{num_axes}d"
    if rng.random() < 0.35:
        outputs = [rng.choice([1, 2, 3, 5, 7, size, size + 3]) for size in sizes]
        return Call(f"adaptive_{name}", [outputs], element, shape)
    if kind == "max" and rng.random() < 0.6:
        name += "_with_indices"
    return Call(name, _draw_window(rng, kind, num_axes), element, shape)


def draw_static_sizes(rng: Random, shape: tuple[int, ...]) -> Sizes:
    """`shape`, with some sizes made dynamic."""
    return hide_sizes(shape, [rng.random() < 0.4 for _ in shape])
