"""Times the pipelines on programs of two lengths, to show that time grows in step."""

import time
from collections.abc import Callable

from harness import toolchain
from report import table

TYPE = "tensor<1x8x8x16xf32>"
WINDOW = "kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>"


def _pool(result: str, source: str) -> str:
    return f"{result} = tosa.max_pool2d {source} {{{WINDOW}}} : ({TYPE}) -> {TYPE}\n"


def _function(arguments: str, body: str, result: str, result_type: str) -> str:
    return f"func.func @f({arguments}) -> {result_type} {{{body}return {result} : {result_type}}}"


def _write_chain(count: int) -> str:
    body = "".join(_pool(f"%v{n + 1}", f"%v{n}") for n in range(count))
    return _function(f"%v0: {TYPE}", body, f"%v{count}", TYPE)


def _write_tiles(count: int) -> str:
    source, result, band = (f"tensor<1x{n}x8x16xf32>" for n in (8 * count + 2, 8 * count, 10))
    body = f"%y0 = tensor.empty() : {result}\n"
    for n in range(count):
        body += f"""
          %x{n} = tensor.extract_slice %x[0, {8 * n}, 0, 0] [1, 10, 8, 16] [1, 1, 1, 1]
            : {source} to {band}
          %p{n} = pool.max %x{n} channels_last
            <kernel = [3, 3], pad_before = [0, 1], pad_after = [0, 1]> : {band} -> {TYPE}
          %y{n + 1} = tensor.insert_slice %p{n} into %y{n}[0, {8 * n}, 0, 0] [1, 8, 8, 16]
            [1, 1, 1, 1] : {TYPE} into {result}
        """
    return _function(f"%x: {source}", body, f"%y{count}", result)


def _write_concat(count: int) -> str:
    result = f"tensor<1x8x8x{16 * count}xf32>"
    body = "".join(_pool(f"%p{n}", f"%x{n}") for n in range(count))
    parts, types = ", ".join(f"%p{n}" for n in range(count)), ", ".join([TYPE] * count)
    body += f"%y = tosa.concat {parts} {{axis = 3 : i32}} : ({types}) -> {result}\n"
    return _function(", ".join(f"%x{n}: {TYPE}" for n in range(count)), body, "%y", result)


def _write_elementwise(count: int) -> str:
    body = _pool("%v0", "%x")
    for n in range(count):
        body += f"%v{n + 1} = tosa.{'exp' if n % 2 else 'tanh'} %v{n} : ({TYPE}) -> {TYPE}\n"
    return _function(f"%x: {TYPE}", body, f"%v{count}", TYPE)


# What writes a program, its shorter length, and its pipeline.
PROGRAMS: dict[str, tuple[Callable[[int], str], int, str]] = {
    "Chained pools": (_write_chain, 50, "tosa-pool-to-vector,pool-lower-to-llvm"),
    "Tiles with no loop": (_write_tiles, 32, "convert-pool-to-vector,pool-lower-to-llvm"),
    "Pools into a concat": (_write_concat, 150, "tosa-pool-to-vector"),
    "Ops after a pool": (_write_elementwise, 500, "tosa-pool-to-vector"),
}


def _time(source: str, pipeline: str) -> float:
    start = time.perf_counter()
    toolchain.optimize(source, pipeline)
    return time.perf_counter() - start


def measure_growth(rounds: int) -> str:
    rows = []
    for name, (write, count, pipeline) in PROGRAMS.items():
        short, long = (
            min(_time(write(n), pipeline) for _ in range(rounds)) for n in (count, 4 * count)
        )
        rows.append([name, count, f"{short:.2f}", f"{long:.2f}", f"{long / short:.1f}x"])
    return table(["Program", "Count", "Time (s)", "At four times the count", "Growth"], rows)
