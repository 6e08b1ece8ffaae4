"""Writes a pool as a function in the pool dialect."""

from collections.abc import Collection, Sequence

from harness.ir.function import Function, Shape, Value, tensor_type
from harness.pool import Pool

KEYS = ("kernel", "stride", "dilation", "pad_before", "pad_after", "outputs")


def list_run_time_numbers(pool: Pool, keys: Collection[str]) -> list[int]:
    """What the second argument of `dialect_function` holds."""
    numbers = (getattr(axis, key) for key in KEYS if key in keys for axis in pool.axes)
    return [number for number in numbers if number is not None]


def _write_window(function: Function, pool: Pool, run_time: Collection[str]) -> str:
    numbers = function.add_argument("tensor<?xi64>") if run_time else None
    entries, count = [], 0
    for key in KEYS:
        texts = []
        for axis in pool.axes:
            number = getattr(axis, key)
            # A whole axis has only its outputs, and any other has none.
            is_free = (key == "outputs") == (axis.kernel is None)
            texts.append("*" if number is None else str(number))
            if numbers and key in run_time and number is not None:
                if is_free:
                    at = function.add_constant(count, "index")
                    read = f"tensor.extract {numbers.name}[{at.name}] : {numbers.type}"
                    cast = f"arith.index_cast {function.add(read, 'i64').name}"
                    texts[-1] = function.add(f"{cast} : i64 to index", "index").name
                count += 1
        entries.append(f"{key} = [{', '.join(texts)}]")
    if pool.auto_pad.startswith("SAME"):
        entries.append(f"padding = {pool.auto_pad.lower()}")
    if pool.ceil_mode:
        entries.append("rounding = ceil")
    return ", ".join(entries)


def add_pool(
    function: Function,
    pool: Pool,
    x: Value,
    output_shape: Shape,
    run_time: Collection[str] = (),
    into: bool = False,
    outs: Sequence[Value] = (),
    regions: str = "",
) -> list[Value]:
    """The lists in `run_time` come from a new argument. With `into`, so do the destinations,
    which may also be given as `outs`."""
    element = pool.element.removeprefix("u")
    window = _write_window(function, pool, run_time)
    op, results = pool.kind, [tensor_type(output_shape, element)]
    options = {"avg": f"acc({pool.accumulator})", "lp": f"p({pool.p})"}.get(op, "")
    if pool.numbering:
        op, options = "max", f"numbering({pool.numbering})"
        results.append(tensor_type(output_shape, "i64"))
    if pool.zero_points != (0, 0):
        names = (function.add_constant(zp, element).name for zp in pool.zero_points)
        options += f" zero_points({', '.join(names)} : {element}, {element})"
    options += " unsigned" * (pool.element == "ui8")
    options += " ignore_nan" * pool.ignore_nan
    options += " count_include_pad" * pool.count_include_pad
    options += " allow_empty" * pool.allow_empty
    options += regions
    if into:
        outs = [function.add_argument(type_) for type_ in results]
    if outs:
        options += f" outs({', '.join(out.name for out in outs)} : {', '.join(results)})"

    layout = "channels_last" if pool.channels_last else "channels_first"
    text = (
        f"pool.{op}{'_with_indices' * bool(pool.numbering)}{'_into' * bool(outs)} {x.name} {layout}"
        f" <{window}> {options} : {x.type} -> {', '.join(results)}"
    )
    return function.add_all(text, results)


def dialect_function(
    name: str,
    pool: Pool,
    input_shape: Shape,
    output_shape: Shape,
    run_time: Collection[str] = (),
    into: bool = False,
) -> str:
    function = Function(name)
    x = function.add_argument(tensor_type(input_shape, pool.element.removeprefix("u")))
    return function.finish(add_pool(function, pool, x, output_shape, run_time, into))
