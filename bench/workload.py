"""One layer's buffers, and how a contender is timed on them."""

import math
import statistics
import time
from collections.abc import Callable
from functools import cached_property

import numpy as np

from harness import reference
from harness.pool import DTYPES, Array
from layers import Layer

# Takes a number of calls, and gives the seconds that they took.
Timer = Callable[[int], float]

SAMPLE_SECONDS = 0.01


class UnsupportedError(Exception):
    """A contender cannot run a layer."""


def _allocate(shape: tuple[int, ...], element: str) -> Array:
    """On a cache line, with room for the peers that read past the end."""
    size = math.prod(shape) * DTYPES[element].itemsize
    raw = np.zeros(size + 256, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(DTYPES[element]).reshape(shape)


class Workload:
    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.input = _allocate(layer.input_shape, layer.element)
        self.output = _allocate(layer.output_shape, layer.element)
        generator = np.random.default_rng(0)
        self.input[...] = generator.uniform(-128, 128, layer.input_shape)

    @cached_property
    def _expected(self) -> list[Array]:
        return reference.evaluate(self.layer.pool, self.input)

    def require_right(self, results: list[Array]) -> None:
        pool = self.layer.pool
        if error := reference.find_mismatch(pool, self.input, results, self._expected):
            raise SystemExit(f"wrong result for {self.layer.title}: {error}")


def time_in_python(call: Callable[[], object]) -> Timer:
    def timer(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        return time.perf_counter() - start

    return timer


def measure(timers: dict[str, Timer], rounds: int) -> dict[str, float]:
    """Microseconds per call: the median over rounds in which each has a turn."""
    calls = {}
    for name, timer in timers.items():
        timer(1)
        calls[name] = math.ceil(SAMPLE_SECONDS / timer(1))
    samples: dict[str, list[float]] = {name: [] for name in timers}
    for _ in range(rounds):
        for name, timer in timers.items():
            # Untimed, to take the caches back from the contender before.
            timer(calls[name] // 4)
            samples[name].append(timer(calls[name]) / calls[name] * 1e6)
    return {name: statistics.median(times) for name, times in samples.items()}
