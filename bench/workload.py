"""One layer's buffers, and how a contender is timed on them."""

import math
import statistics
import time
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from harness import reference
from harness.pool import DTYPES, Array
from harness.runtime import describe
from layer import Layer

# Takes a number of calls, and gives the seconds that they took.
Timer = Callable[[int], float]

SAMPLE_SECONDS = 0.01
# The most of a call from Python that is put down to the call itself.
MOST_OVERHEAD = 0.8


class UnsupportedError(Exception):
    """A contender cannot run a layer."""


def _allocate(size: int) -> Array:
    """Bytes on a cache line, with room for the peers that read past the end."""
    raw = np.zeros(size + 256, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size]


class Workload:
    def __init__(self, layer: Layer) -> None:
        self.layer, shape = layer, layer.input_shape
        elements = [layer.pool.element] + ["i64"] * bool(layer.pool.numbering)
        self.result_types = [(element, len(shape)) for element in elements]
        dtype = DTYPES[layer.pool.element]
        self.input = _allocate(math.prod(shape) * dtype.itemsize).view(dtype).reshape(shape)
        self.input[...] = np.random.default_rng(0).uniform(-128, 128, shape)
        self.descriptor = describe(self.input)
        # The bytes of all the results.
        width = sum(DTYPES[element].itemsize for element in elements)
        self.output = _allocate(math.prod(layer.output_shape) * width)

    @cached_property
    def _expected(self) -> list[Array]:
        return reference.evaluate(self.layer.pool, self.input)

    def require_right(self, results: list[Array]) -> None:
        pool = self.layer.pool
        if error := reference.find_mismatch(pool, self.input, results, self._expected):
            raise SystemExit(f"wrong result for {self.layer.title}: {error}")


Contender = Callable[[Workload], Timer]


def repeat(call: Callable[[], object], calls: int) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        call()
    return time.perf_counter() - start


def time_in_python(prepare: Callable[[Workload], Callable[[], object]]) -> Contender:
    """The time of a call from Python, less that of the same on one element."""

    def create_timer(work: Workload) -> Timer:
        call, idle = prepare(work), prepare(Workload(work.layer.shrink()))
        overhead = min(repeat(idle, 50) for _ in range(20)) / 50
        # On a tiny layer, noise or another code path could leave nothing.
        overhead = min(overhead, MOST_OVERHEAD * min(repeat(call, 1) for _ in range(5)))
        return lambda calls: repeat(call, calls) - calls * overhead

    return create_timer


def measure(timers: dict[str, Timer], rounds: int) -> dict[str, float]:
    """Microseconds per call: the median over rounds in which each has a turn."""
    calls = {}
    for name, timer in timers.items():
        timer(1)
        calls[name] = math.ceil(SAMPLE_SECONDS / repeat(partial(timer, 1), 1))
    samples: dict[str, list[float]] = {name: [] for name in timers}
    for _ in range(rounds):
        for name, timer in timers.items():
            # Untimed, to take the caches back from the contender before.
            timer(calls[name] // 4)
            samples[name].append(timer(calls[name]) / calls[name] * 1e6)
    return {name: statistics.median(times) for name, times in samples.items()}
