"""Random writes between a pool and the ops around it change nothing that the pool gives.

The input, a residual and the destination are buffers. Each may be overwritten or read
after the program's last use of the tensor that views it.
"""

# REQUIRES: numpy
# RUN: %python %s

import random

import numpy as np

from harness.cases import get_seed
from harness.runtime import compile_and_load

rng = random.Random(get_seed())
X, P, Y = "1x6x6x4xf32", "1x8x8x4xf32", "1x4x4x4xf32"
WINDOW = "kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>"
SHAPES = {"in": X, "more": Y, "out": Y, "seen": Y}
FILLS = [
    "linalg.fill ins(%five : f32) outs(%{0} : memref<{1}>)",
    "func.call @fill_{1}(%{0}) : (memref<{1}>) -> ()",
    "scf.for %i = %c0 to %c2 step %c1 {{ linalg.fill ins(%five : f32) outs(%{0} : memref<{1}>) }}",
    "bufferization.materialize_in_destination %fives_{1} in writable %{0}"
    " : (tensor<{1}>, memref<{1}>) -> ()",
]
PRELUDE = f"""
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %five = arith.constant 5.0 : f32
  %low = arith.constant 0xFF800000 : f32
  %fives_{X} = arith.constant dense<5.0> : tensor<{X}>
  %fives_{Y} = arith.constant dense<5.0> : tensor<{Y}>
  %x = bufferization.to_tensor %in restrict : memref<{X}> to tensor<{X}>
  %m = bufferization.to_tensor %more restrict : memref<{Y}> to tensor<{Y}>
"""


def draw_program(name):
    """Its text, and what it does to the buffers."""
    lines, actions = [], []

    def disturb(*buffers):
        for buffer in rng.sample(buffers, rng.choice([0, 0, 1])):
            kind = rng.randrange(len(FILLS) + 1)
            if buffer == "out" and kind >= len(FILLS) - 1:
                lines.append(f"memref.copy %out, %seen : memref<{Y}> to memref<{Y}>")
                actions.append(lambda b: np.copyto(b["seen"], b["out"]))
            elif kind == len(FILLS):
                at = f"%{buffer}[%c0, %c1, %c1, %c0] : memref<{SHAPES[buffer]}>"
                lines.append(f"memref.store %five, {at}")
                actions.append(lambda b, own=buffer: b[own].__setitem__((0, 1, 1, 0), 5))
            else:
                lines.append(FILLS[kind].format(buffer, SHAPES[buffer]))
                actions.append(lambda b, own=buffer: b[own].fill(5))

    has_abs, has_pad, has_sum = (rng.random() < 0.5 for _ in range(3))
    value, shape = "%x", X
    if has_abs:
        lines.append(f"%a = tosa.abs %x : (tensor<{X}>) -> tensor<{X}>")
        value = "%a"
        disturb("in", "out")
    if has_pad:
        lines.append(f"""%p = tensor.pad {value} low[0, 1, 1, 0] high[0, 1, 1, 0] {{
          ^bb0(%n: index, %h: index, %w: index, %c: index):
            tensor.yield %low : f32
          }} : tensor<{X}> to tensor<{P}>""")
        value, shape = "%p", P
        disturb("in", "out")
    window = WINDOW if has_pad else WINDOW.replace("0, 0, 0, 0", "1, 1, 1, 1")
    lines.append(f"%y = tosa.max_pool2d {value} {{{window}}} : (tensor<{shape}>) -> tensor<{Y}>")
    disturb("in", "out")
    if has_sum:
        lines.append(f"%z = tosa.add %y, %m : (tensor<{Y}>, tensor<{Y}>) -> tensor<{Y}>")
        disturb("in", "more", "out")
    lines.append(
        f"bufferization.materialize_in_destination {'%z' if has_sum else '%y'}"
        f" in restrict writable %out : (tensor<{Y}>, memref<{Y}>) -> ()"
    )

    def run(buffers):
        x = np.abs(buffers["in"]) if has_abs else buffers["in"]
        x = np.pad(x, [(0, 0), (1, 1), (1, 1), (0, 0)], constant_values=-np.inf)
        y = x.reshape(1, 4, 2, 4, 2, 4).max(axis=(2, 4)) + has_sum * buffers["more"]
        for action in actions:
            action(buffers)
        buffers["out"][...] = y

    arguments = ", ".join(f"%{key}: memref<{shape}>" for key, shape in SHAPES.items())
    return f"func.func @{name}({arguments}) {{{PRELUDE}{chr(10).join(lines)}\nreturn\n}}\n", run


programs = {f"program{n}": draw_program(f"program{n}") for n in range(60)}
source = "".join(text for text, _ in programs.values())
for shape in (X, Y):
    source += f"""func.func private @fill_{shape}(%b: memref<{shape}>) {{
      %five = arith.constant 5.0 : f32
      linalg.fill ins(%five : f32) outs(%b : memref<{shape}>)
      return
    }}"""

generator = np.random.default_rng(get_seed())
for lowering in (
    "tosa-pool-to-linalg",
    "tosa-pool-to-linalg{fuse}",
    "tosa-pool-to-vector",
    "tosa-pool-to-vector{fuse=false}",
    "func.func(tosa-to-linalg-named,tosa-to-linalg),linalg-pool-to-vector",
):
    library = compile_and_load(source, lowering)
    for name, (text, run) in programs.items():
        buffers = {
            key: generator.uniform(-4, 4, [*map(int, shape.split("x")[:-1])]).astype(np.float32)
            for key, shape in SHAPES.items()
        }
        expected = {key: buffer.copy() for key, buffer in buffers.items()}
        run(expected)
        library.call(name, list(buffers.values()), [])
        for key, buffer in buffers.items():
            np.testing.assert_array_equal(buffer, expected[key], f"{key} by {lowering} of\n{text}")
print(f"{len(programs)} cases")
