"""Pooling by the specifications, one window at a time.

It shares no closed form with the product: taps are listed and then counted.
"""

import itertools
import math
from dataclasses import dataclass

import ml_dtypes
import numpy as np

from harness.pool import DTYPES, Array, Axis, Pool


@dataclass(frozen=True)
class Window:
    """One window along one axis."""

    on_input: list[int]
    count_with_padding: int


def list_windows(pool: Pool, axis: Axis, size: int) -> list[Window]:
    """The windows along an axis of `size`; none if it is too small."""
    kernel = axis.kernel or size
    extent = (kernel - 1) * axis.dilation + 1
    before, after = axis.pad_before, axis.pad_after
    slack = size + before + after - extent
    if pool.auto_pad.startswith("SAME"):
        count = math.ceil(size / axis.stride)
        total = max(0, (count - 1) * axis.stride + extent - size)
        before = total // 2 if pool.auto_pad == "SAME_UPPER" else total - total // 2
        after = total - before
    elif pool.ceil_mode:
        count = math.ceil(slack / axis.stride) + 1
        if (count - 1) * axis.stride >= size + before:
            count -= 1
    else:
        count = slack // axis.stride + 1

    windows = []
    for output in range(count):
        start = output * axis.stride - before
        taps = range(start, start + extent, axis.dilation)
        on_input = [tap for tap in taps if 0 <= tap < size]
        windows.append(Window(on_input, sum(tap < size + after for tap in taps)))
    return windows


def output_sizes(pool: Pool, sizes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        len(list_windows(pool, axis, size))
        for axis, size in zip(pool.axes, sizes, strict=True)
    )


def integer_average(total: Array, count: int, pool: Pool) -> Array:
    """TOSA's reciprocal_scale and apply_scale_32, between the zero points."""
    k = (count - 1).bit_length()
    multiplier = (((1 << 30) + 1) << k) // count
    total = total - count * pool.zero_points[0]
    scaled = (total * multiplier + (1 << (29 + k))) >> (30 + k)
    limits = np.iinfo(DTYPES[pool.element])
    clamped: Array = np.clip(scaled + pool.zero_points[1], limits.min, limits.max)
    return clamped


def _lowest(pool: Pool) -> float:
    if pool.is_integer:
        return np.iinfo(DTYPES[pool.element]).min
    return -448.0 if pool.element == "f8E4M3FN" else -math.inf


def _reduce(pool: Pool, taps: Array, padded_count: int) -> Array:
    """Reduces the last axis of `taps`."""
    if pool.kind == "max":
        maximum = np.fmax if pool.ignore_nan else np.maximum
        start = math.nan if pool.ignore_nan else _lowest(pool)
        return np.asarray(maximum.reduce(taps, axis=-1, initial=start))
    if pool.kind == "lp":
        return np.asarray((np.abs(taps) ** pool.p).sum(axis=-1) ** (1 / pool.p))
    count = padded_count if pool.count_include_pad else max(taps.shape[-1], 1)
    if pool.is_integer:
        return integer_average(taps.sum(axis=-1), count, pool)
    return np.asarray(taps.sum(axis=-1) / count)


def _locate(pool: Pool, taps: Array, places: Array, shape: tuple[int, ...]) -> Array:
    """The index of the first largest tap, or of the last NaN."""
    if taps.shape[-1] == 0:
        return np.full(shape[:2], -1)
    is_nan = np.isnan(taps)
    last_nan = taps.shape[-1] - 1 - is_nan[..., ::-1].argmax(axis=-1)
    winner = np.where(is_nan.any(axis=-1), last_nan, taps.argmax(axis=-1))
    if pool.numbering == "column_major":
        index = np.ravel_multi_index(tuple(places), shape[2:], order="F")[winner]
    else:
        index = np.ravel_multi_index(tuple(places), shape[2:])[winner]
    plane = np.arange(shape[0] * shape[1]).reshape(shape[:2])
    return np.asarray(index + plane * math.prod(shape[2:]))


def evaluate(pool: Pool, x: Array) -> list[Array]:
    """The values, in int64 or unrounded float64, then any indices."""
    x = x.astype(np.int64 if pool.is_integer else np.float64)
    if pool.channels_last:
        x = np.moveaxis(x, -1, 1)
    axes = [
        list_windows(pool, axis, size)
        for axis, size in zip(pool.axes, x.shape[2:], strict=True)
    ]
    sizes = tuple(map(len, axes))
    values = np.empty(x.shape[:2] + sizes, x.dtype)
    indices = np.empty(values.shape, np.int64)
    for output in np.ndindex(sizes):
        windows = [axis[at] for axis, at in zip(axes, output, strict=True)]
        positions = list(itertools.product(*(w.on_input for w in windows)))
        places = np.array(positions, np.int64).reshape(-1, len(axes)).T
        taps = x[(..., *places)]
        padded_count = math.prod(w.count_with_padding for w in windows)
        with np.errstate(invalid="ignore"):
            values[(..., *output)] = _reduce(pool, taps, padded_count)
        if pool.numbering:
            indices[(..., *output)] = _locate(pool, taps, places, x.shape)
    results = [values, indices] if pool.numbering else [values]
    return [np.moveaxis(r, 1, -1) if pool.channels_last else r for r in results]


def _error_bound(pool: Pool, x: Array, exact: Array) -> Array:
    """The bound that docs/semantics.md states for a float average or norm."""
    element = ml_dtypes.finfo(DTYPES[pool.element])
    accumulator = ml_dtypes.finfo(DTYPES[pool.accumulator])
    sizes = pool.spatial(x.shape)
    taps = math.prod(a.kernel or n for a, n in zip(pool.axes, sizes, strict=True))
    magnitude = evaluate(pool, np.abs(x.astype(np.float64)))[0]
    return np.asarray(
        (taps + 2) * float(accumulator.eps) * magnitude
        + float(element.eps) / 2 * np.abs(exact)
        + float(element.smallest_subnormal)
    )


def find_mismatch(
    pool: Pool,
    x: Array,
    actual: list[Array],
    expected: list[Array] | None = None,
    slack: int = 1,
) -> str | None:
    """Says where `actual` is not the pool of `x`, or None if it is.

    `slack` multiplies the error bound, for when `expected` is not exact either.
    """
    expected = evaluate(pool, x) if expected is None else expected
    for role, got, want in zip(("value", "index"), actual, expected, strict=False):
        if got.shape != want.shape:
            return f"{role} shape is {got.shape}, expected {want.shape}"
        got = got.astype(want.dtype)
        right = (got == want) | (np.isnan(got) & np.isnan(want))
        if pool.kind != "max" and not pool.is_integer:
            with np.errstate(invalid="ignore"):
                close = np.abs(got - want) <= slack * _error_bound(pool, x, want)
            right |= close & np.isfinite(want)
        if not right.all():
            at = tuple(np.argwhere(~right)[0].tolist())
            return f"{role} at {at} is {got[at]}, expected {want[at]}"
    if len(actual) != len(expected):
        return f"{len(actual)} results, expected {len(expected)}"
    return None
