"""Pooling by the specifications, one window at a time.

It shares no closed form with the product: taps are listed and then counted.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass

import ml_dtypes
import numpy as np

from harness.pool import DTYPES, Array, Axis, Pool


@dataclass(frozen=True)
class Window:
    """One window along one axis."""

    on_input: range
    count_with_padding: int


def _ceil_div(top: int, bottom: int) -> int:
    return -(-top // bottom)


def list_windows(pool: Pool, axis: Axis, size: int) -> list[Window]:
    """The windows along an axis of `size`; none if it is too small."""
    if axis.kernel is None:
        shares = (
            range(o * size // axis.outputs, _ceil_div((o + 1) * size, axis.outputs))
            for o in range(axis.outputs)
        )
        return [Window(taps, len(taps)) for taps in shares]

    extent = (axis.kernel - 1) * axis.dilation + 1
    before, after = axis.pad_before, axis.pad_after
    slack = size + before + after - extent
    if pool.auto_pad.startswith("SAME"):
        count = _ceil_div(size, axis.stride)
        total = max(0, (count - 1) * axis.stride + extent - size)
        before = total // 2 if pool.auto_pad == "SAME_UPPER" else total - total // 2
        after = total - before
    elif pool.ceil_mode:
        count = _ceil_div(slack, axis.stride) + 1
        if (count - 1) * axis.stride >= size + before:
            count -= 1
    else:
        count = slack // axis.stride + 1

    windows = []
    for output in range(count):
        start = output * axis.stride - before
        taps = range(start, start + extent, axis.dilation)
        on_input = taps[bisect_left(taps, 0) : bisect_left(taps, size)]
        windows.append(Window(on_input, bisect_left(taps, size + after)))
    return windows


def output_shape(pool: Pool, shape: tuple[int, ...]) -> tuple[int, ...]:
    sizes = [
        len(list_windows(pool, axis, size))
        for axis, size in zip(pool.axes, pool.spatial(shape), strict=True)
    ]
    return pool.shape(shape[0], sizes, shape[-1 if pool.channels_last else 1])


def integer_average(total: Array, taps: int, count: int, pool: Pool) -> Array:
    """TOSA's reciprocal_scale and apply_scale_32, between the zero points."""
    k = (count - 1).bit_length()
    multiplier = (((1 << 30) + 1) << k) // count
    total = total - taps * pool.zero_points[0]
    if taps >= 1 << 15:
        total = total.astype(object)
    scaled = ((total * multiplier + (1 << (29 + k))) >> (30 + k)).astype(np.int64)
    limits = np.iinfo(DTYPES[pool.element])
    clamped: Array = np.clip(scaled + pool.zero_points[1], limits.min, limits.max)
    return clamped


def _lowest(pool: Pool) -> float:
    if pool.is_integer:
        return np.iinfo(DTYPES[pool.element]).min
    return -448.0 if pool.element == "f8E4M3FN" else -math.inf


def _norm(taps: Array, p: int) -> Array:
    """By way of logarithms, where no power overflows."""
    logarithm = np.logaddexp.reduce(p * np.log(np.abs(taps)), -1, initial=-math.inf)
    return np.asarray(np.exp(logarithm / p))


def _reduce(pool: Pool, taps: Array, padded_count: int) -> Array:
    """Reduces the last axis of `taps`."""
    if pool.kind == "max":
        maximum = np.fmax if pool.ignore_nan else np.maximum
        start = math.nan if pool.ignore_nan else _lowest(pool)
        return np.asarray(maximum.reduce(taps, axis=-1, initial=start))
    if pool.kind == "lp":
        return _norm(taps, pool.p)
    count = max(padded_count if pool.count_include_pad else taps.shape[-1], 1)
    if pool.is_integer:
        return integer_average(taps.sum(axis=-1), taps.shape[-1], count, pool)
    return np.asarray(taps.sum(axis=-1) / count)


def _number_elements(pool: Pool, shape: tuple[int, ...]) -> Array:
    """The index of each element of a channels-first tensor."""
    planes, size = shape[0] * shape[1], math.prod(shape[2:])
    if pool.numbering == "column_major":
        within = np.arange(size).reshape(shape[2:], order="F")
    else:
        within = np.arange(size).reshape(shape[2:])
    starts = np.arange(planes) * size * (pool.numbering != "plane")
    return np.asarray(starts.reshape(shape[:2] + (1,) * within.ndim) + within)


def _locate(taps: Array, indices: Array) -> Array:
    """The index of the first largest tap, or of the last NaN."""
    if taps.shape[-1] == 0:
        return np.full(taps.shape[:2], -1)
    is_nan = np.isnan(taps)
    last_nan = taps.shape[-1] - 1 - is_nan[..., ::-1].argmax(axis=-1)
    winner = np.where(is_nan.any(axis=-1), last_nan, taps.argmax(axis=-1))
    return np.take_along_axis(indices, winner[..., None], -1)[..., 0]


def evaluate(pool: Pool, x: Array) -> list[Array]:
    """The values, in int64 or unrounded float64, then any indices."""
    x = x.astype(np.int64 if pool.is_integer else np.float64)
    if pool.channels_last:
        x = np.moveaxis(x, -1, 1)
    axes = [
        list_windows(pool, axis, size) for axis, size in zip(pool.axes, x.shape[2:], strict=True)
    ]
    sizes = tuple(map(len, axes))
    values = np.empty(x.shape[:2] + sizes, x.dtype)
    indices = np.empty(values.shape, np.int64)
    numbers = _number_elements(pool, x.shape) if pool.numbering else None
    for output in np.ndindex(sizes):
        windows = [axis[at] for axis, at in zip(axes, output, strict=True)]
        ranges = [window.on_input or range(0) for window in windows]
        box = (..., *(slice(r.start, r.stop, r.step) for r in ranges))
        flat = (*x.shape[:2], math.prod(map(len, ranges)))
        taps = x[box].reshape(flat)
        padded_count = math.prod(window.count_with_padding for window in windows)
        with np.errstate(all="ignore"):
            values[(..., *output)] = _reduce(pool, taps, padded_count)
        if numbers is not None:
            indices[(..., *output)] = _locate(taps, numbers[box].reshape(flat))
    results = [values, indices] if pool.numbering else [values]
    return [np.moveaxis(r, 1, -1) if pool.channels_last else r for r in results]


def _error_bound(pool: Pool, x: Array, exact: Array) -> Array:
    """The bound that docs/semantics.md states for a float average or norm."""
    element = ml_dtypes.finfo(DTYPES[pool.element])
    magnitude = exact if pool.kind == "lp" else evaluate(pool, np.abs(x.astype(np.float64)))[0]
    return np.asarray(
        (1e-12 if pool.element == "f64" else 1e-5) * magnitude
        + float(element.eps) / 2 * np.abs(exact)
        + float(element.smallest_subnormal)
    )


def find_mismatch(
    pool: Pool,
    x: Array,
    actual: list[Array],
    expected: list[Array] | None = None,
    tolerance: float | None = None,
) -> str | None:
    """Says where `actual` is not the pool of `x`, or None if it is.

    A `tolerance` stands for the error bound, where `expected` is another tool's or
    is of more than the pool.
    """
    expected = evaluate(pool, x) if expected is None else expected
    for role, got, want in zip(("value", "index"), actual, expected, strict=False):
        if got.shape != want.shape:
            return f"{role} shape is {got.shape}, expected {want.shape}"
        with np.errstate(invalid="ignore"):
            got = got.astype(want.dtype)
        right = (got == want) | (np.isnan(got) & np.isnan(want))
        if pool.kind != "max" and not pool.is_integer and not right.all():
            with np.errstate(all="ignore"):
                close = np.abs(got - want) <= (tolerance or _error_bound(pool, x, want))
                # A norm may round to infinity.
                right |= got == want.astype(DTYPES[pool.element]).astype(want.dtype)
            right |= close & np.isfinite(want)
        if not right.all():
            at = tuple(np.argwhere(~right)[0].tolist())
            return f"{role} at {at} is {got[at]}, expected {want[at]}"
    if len(actual) != len(expected):
        return f"{len(actual)} results, expected {len(expected)}"
    return None
