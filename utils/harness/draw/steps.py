"""Elementwise ops in TOSA and in linalg, each with its meaning in NumPy."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from harness.ir import tosa
from harness.ir.function import Function, Shape, Value, tensor_type
from harness.pool import DTYPES, Array
from harness.toolchain import get_mlir_major

Meaning = Callable[[Array], Array]


@dataclass
class Stream:
    """A tensor as it goes through a function. Each step gives what it does to an array."""

    rng: Random
    function: Function
    value: Value
    shape: tuple[int | None, ...]
    element: str
    channel: int
    channels: int

    def get_type(self, element: str = "", shape: Shape = None) -> str:
        return tensor_type(shape or self.shape, element or self.element)

    def add_constant(self, array: Array, element: str) -> Value:
        data = f'"0x{array.astype(DTYPES[element]).tobytes().hex()}"'
        return tosa.add_constant(self.function, data, tensor_type(array.shape, element))

    def draw_parameter(self, choices: list[float]) -> Array:
        """One value, or one for each channel, with the rank of the tensor."""
        shape = [1] * len(self.shape)
        shape[self.channel] = self.rng.choice([1, self.channels, self.channels])
        kinds = self.rng.sample(choices, self.rng.randint(1, min(3, len(choices))))
        values = self.rng.choices(kinds, k=shape[self.channel])
        return np.array(values, DTYPES[self.element]).reshape(shape)

    def add_tosa(self, op: str, more: list[Value], properties: str = "", element: str = "") -> None:
        self.element = element or self.element
        (self.value,) = self.function.add_generic(
            f"tosa.{op}",
            [self.value, *more],
            [self.get_type()],
            properties and f"<{{{properties}}}>",
        )

    def add_linalg(self, body: str, more: list[Array | Value], element: str = "") -> None:
        """`body` makes %r of %x, and of %p0 and so on."""
        loops = [f"d{dim}" for dim in range(len(self.shape))]
        inputs, indices = [self.value], [loops]
        for each in more:
            if isinstance(each, Value):
                inputs.append(each)
                indices.append(loops)
            else:
                inputs.append(self.add_constant(each.ravel(), self.element))
                indices.append([loops[self.channel] if each.size > 1 else "0"])
        maps = [f"affine_map<({', '.join(loops)}) -> ({', '.join(i)})>" for i in [*indices, loops]]
        sizes = []
        for dim in (dim for dim, size in enumerate(self.shape) if size is None):
            at = self.function.add_constant(dim, "index").name
            text = f"tensor.dim {self.value.name}, {at} : {self.value.type}"
            sizes.append(self.function.add(text, "index").name)
        arguments = ["%x", *(f"%p{n}" for n in range(len(more)))]
        typed = ", ".join(f"{name}: {self.element}" for name in arguments)
        self.element = element or self.element
        result = self.get_type()
        init = self.function.add(f"tensor.empty({', '.join(sizes)}) : {result}", result)
        names, types = (", ".join(each) for each in zip(*inputs, strict=True))
        kinds = ", ".join(['"parallel"'] * len(loops))
        self.value = self.function.add(
            f"""linalg.generic {{indexing_maps = [{", ".join(maps)}], iterator_types = [{kinds}]}}
              ins({names} : {types}) outs({init.name} : {result}) {{
            ^bb0({typed}, %unused: {self.element}):
              {body}
              linalg.yield %r : {self.element}
            }} -> {result}""",
            result,
        )


def clamp(s: Stream, limits: tuple[int, int] | None = None) -> Meaning:
    low, high = limits or s.rng.choice([(0, 6), (-100, 127), (0, 127), (-3, -3)])
    point = ".0" * (s.element == "f32")
    s.add_tosa(
        "clamp", [], f"min_val = {low}{point} : {s.element}, max_val = {high}{point} : {s.element}"
    )
    return lambda x: np.clip(x, low, high)


def relu(s: Stream) -> Meaning:
    """An ordered comparison turns NaN into 0."""
    predicate = s.rng.choice(["ugt", "ugt", "ogt"])
    s.add_linalg(
        f"""%zero = arith.constant 0.0 : f32
          %c = arith.cmpf {predicate}, %x, %zero : f32
          %r = arith.select %c, %x, %zero : f32""",
        [],
    )
    return lambda x: np.where(x <= 0, 0, x) if predicate == "ugt" else np.where(x > 0, x, 0)


def leaky_relu(s: Stream) -> Meaning:
    """Three ops that all read the tensor. A negative slope is not monotonic."""
    x, slope = s.value, s.draw_parameter([0.125, 0.01, 0.5, -0.25])
    zero = s.add_constant(np.zeros([1] * len(s.shape)), "f32")
    (above,) = s.function.add_generic("tosa.greater_equal", [x, zero], [s.get_type("i1")])
    s.add_tosa("mul", [s.add_constant(slope, "f32"), s.add_constant(np.zeros(1), "i8")])
    (s.value,) = s.function.add_generic("tosa.select", [above, x, s.value], [s.get_type()])
    return lambda x: np.where(x >= 0, x, x * slope)


def batch_norm(s: Stream) -> Meaning:
    scale, shift = s.draw_parameter([2, 0.3, 1.5, -1.25, -0.5, 0]), s.draw_parameter([0, -1.5, 3])
    # Upstream folds a tosa.mul by 0 to 0, even of a NaN.
    if s.rng.random() < 0.5 and np.any(scale):
        s.add_tosa("mul", [s.add_constant(scale, "f32"), s.add_constant(np.zeros(1), "i8")])
        s.add_tosa("add", [s.add_constant(shift, "f32")])
        return lambda x: x * scale + shift
    variance = s.draw_parameter([0.25, 2, 7])
    body = """%root = math.rsqrt %p2 : f32
      %normal = arith.mulf %x, %root : f32
      %scaled = arith.mulf %normal, %p0 : f32
      %r = arith.addf %scaled, %p1 : f32"""
    s.add_linalg(body, [scale, shift, variance])
    return lambda x: x * (1 / np.sqrt(variance)) * scale + shift


def absolute(s: Stream) -> Meaning:
    s.add_tosa("abs", [])
    return np.abs


def wrapping_add(s: Stream) -> Meaning:
    offset = s.draw_parameter([0, 1, -7, 100])
    s.add_linalg(f"%r = arith.addi %x, %p0 : {s.element}", [offset])
    return lambda x: x + offset


def dequantize(s: Stream, scale: float = 0, zero: int = 0) -> Meaning:
    if not scale:
        scale, zero = s.rng.choice([0.05, 0.05, 0.05, -0.5]), s.rng.choice([-3, 0, 128])
    extend = "extui" if zero == 128 else "extsi"
    body = f"""%zero = arith.constant {zero} : i32
      %scale = arith.constant {scale} : f32
      %wide = arith.{extend} %x : i8 to i32
      %centered = arith.subi %wide, %zero : i32
      %real = arith.sitofp %centered : i32 to f32
      %r = arith.mulf %real, %scale : f32"""
    s.add_linalg(body, [], "f32")
    stored = np.uint8 if zero == 128 else np.int8
    return lambda x: (x.view(stored).astype(np.float32) - zero) * np.float32(scale)


def quantize(s: Stream) -> Meaning:
    """NaN gives the lowest value."""
    body = """%scale = arith.constant 0.05 : f32
      %zero = arith.constant -3.0 : f32
      %low = arith.constant -128.0 : f32
      %high = arith.constant 127.0 : f32
      %steps = arith.divf %x, %scale : f32
      %whole = math.roundeven %steps : f32
      %moved = arith.addf %whole, %zero : f32
      %raised = arith.maxnumf %moved, %low : f32
      %held = arith.minnumf %raised, %high : f32
      %r = arith.fptosi %held : f32 to i8"""
    s.add_linalg(body, [], "i8")
    return lambda x: np.fmin(np.fmax(np.rint(x / np.float32(0.05)) - 3, -128), 127).astype(np.int8)


def rescale(s: Stream) -> Meaning:
    per_channel = s.channel == len(s.shape) - 1 and s.rng.random() < 0.6
    count = s.channels if per_channel else 1
    source, result = s.element, s.rng.choice(["i8", "i8", "i32"])
    multiplier = np.array([s.rng.randrange(1 << 30, 1 << 31) for _ in range(count)])
    shifts = [26, 30, 31, 33] if source == "i8" else [32, 38, 55]
    shift = np.array(s.rng.choices(shifts, k=count))
    zeros = [s.rng.choice([0, -128, 11]) * (each == "i8") for each in (source, result)]
    mode = s.rng.choice(["SINGLE_ROUND", "DOUBLE_ROUND"])
    return add_rescale(s, multiplier, shift, zeros, result, mode)


def add_rescale(
    s: Stream,
    multiplier: Array,
    shift: Array,
    zeros: list[int],
    result: str,
    mode: str = "DOUBLE_ROUND",
) -> Meaning:
    """TOSA's apply_scale_32, between the zero points."""
    source, per_channel = s.element, len(shift) > 1
    spelled = f"#tosa.rounding_mode<{mode}>" if get_mlir_major() >= 22 else f'"{mode}"'
    arrays = [multiplier, shift, *(np.array([zero]) for zero in zeros)]
    s.add_tosa(
        "rescale",
        list(map(s.add_constant, arrays, ["i32", "i8", source, result])),
        f"scale32 = true, rounding_mode = {spelled}, per_channel = {str(per_channel).lower()},"
        " input_unsigned = false, output_unsigned = false",
        result,
    )

    def meaning(x: Array) -> Array:
        value = x.astype(np.int64) - zeros[0]
        again = np.where(value >= 0, 1 << 30, -(1 << 30)) * (shift > 31) * (mode == "DOUBLE_ROUND")
        scaled = ((value * multiplier + (1 << (shift - 1)) + again) >> shift) + zeros[1]
        limits = np.iinfo(DTYPES[result])
        return np.asarray(np.clip(scaled, limits.min, limits.max), DTYPES[result])

    return meaning


Step = Callable[[Stream], Meaning]
# A small error in what these take stays small.
CONTINUOUS: list[Step] = [clamp, relu, leaky_relu, batch_norm, batch_norm, absolute]
# By the type that they take.
STEPS: dict[str, list[Step]] = {
    "f32": [*CONTINUOUS, quantize],
    "i8": [clamp, wrapping_add, dequantize, dequantize, rescale, rescale],
    "i32": [wrapping_add, rescale, rescale, rescale],
}
