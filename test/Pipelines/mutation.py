"""Valid pools of each format, mutated at random, get a clean error or valid IR."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re
import subprocess

from harness.cases import get_seed
from harness.draw import dialect, exports, onnx, torch, tosa
from harness.ir.torch import torch_function
from harness.toolchain import get_mlir_major, get_opt_command

COUNT = 600
NUMBERS = [0, -1, 1, 2, 7, 2**31 - 1, 2**31, 2**62, 2**63 - 1, -(2**63)]
ATTRIBUTES = ["[]", "[1]", "[1, 2, 3, 4, 5, 6, 7]", '["a"]', "[1.0]", "[[1]]", '"x"']
ATTRIBUTES += ["unit", "true", "1.5", "1 : i128", "3 : ui64", "array<i64: 1>", "f32"]
TYPES = ["f32", "none", "tensor<f32>", "tensor<*xf32>", "tensor<?xi64>", "!torch.int"]
TYPES += ["tensor<1x1x4xindex>", "memref<1x1x4xf32>", "tensor<1x1x4xcomplex<f32>>"]
TYPES += ["!torch.vtensor", "!torch.none", "!torch.vtensor<[],f32>", "tensor<*xi64>"]

TENSOR_TYPE = r"!torch\.vtensor<[^>]*>|\btensor<[^>]*>"
NUMBER = r"(?<=[\[ ])-?\d+(?=[\], }>])"
ATTRIBUTE_VALUE = r"(?<== )(\[[^\]]*\]|\d+ : si64|\"[A-Z_]+\"|\w+(?=}))"
ATTRIBUTE_NAME = r"[a-z_.]+(?= = [^\"]|_pad)"
LAST_ENTRY = r", \d+(?=\])"
ATEN_RANK = r"(?<=pool)\dd"
ATEN_KIND = r"(?<=aten\.)(max|avg)_pool"
ONNX_KIND = r"onnx\.\w+Pool"
TORCH_PARAMETER_OP = r"(?<=torch\.)(constant\.\w+|prim\.\w+)"
LINE_WITH_OPERANDS = r".*(ListConstruct|aten|_adaptive).*"
SOURCE_POOL = r'Pool"|_pool\dd(_adaptive)?"|max_pool\dd_with|= pool\.'
REFUSAL = r"'(onnx\.\w+|torch\.(operator|aten\.\w+)|tosa\.\w+_adaptive|pool\.\w+)' op "


def replace_one(rng, text, pattern, replacement):
    matches = list(re.finditer(pattern, text))
    if not matches:
        return text
    match = rng.choice(matches)
    return text[: match.start()] + replacement(match[0]) + text[match.end() :]


def garble(rng, spelling):
    """Changes one character between the angle brackets of a type."""
    at = rng.randrange(spelling.index("<") + 1, len(spelling) - 1)
    edit = rng.choice(["", *"?*,-x 09", "9" * 20, "[]", spelling[at] * 2])
    return spelling[:at] + edit + spelling[at + 1 :]


def change_type(rng, text):
    """Everywhere, so that the IR still parses."""
    old = rng.choice(re.findall(TENSOR_TYPE, text) or [""])
    if not old:
        return text
    return text.replace(old, garble(rng, old) if rng.random() < 0.7 else rng.choice(TYPES))


def drop_operand(line):
    line = re.sub(r", %[\w#]+\)", ")", line, count=1)
    return re.sub(r", [^ ]+\) ->", ") ->", line, count=1)


def mutate(rng, text):
    edits = {
        NUMBER: lambda _: str(rng.choice(NUMBERS)),
        ATTRIBUTE_VALUE: lambda _: rng.choice(ATTRIBUTES),
        ATTRIBUTE_NAME: lambda name: name + "x",
        LAST_ENTRY: lambda entry: rng.choice(["", entry * 2]),
        ATEN_RANK: lambda _: f"{rng.randint(1, 3)}d",
        ATEN_KIND: lambda _: rng.choice(["max_pool", "adaptive_avg_pool"]),
        ONNX_KIND: lambda _: f"onnx.{rng.choice(['Max', 'Lp', 'GlobalMax'])}Pool",
        TORCH_PARAMETER_OP: lambda _: rng.choice(["other", "constant.int"]),
        LINE_WITH_OPERANDS: drop_operand,
    }
    patterns = [NUMBER, *(pattern for pattern in edits if re.search(pattern, text))]
    for pattern in rng.choices(patterns, k=rng.randint(1, 2)):
        if rng.random() < 0.3:
            text = change_type(rng, text)
        else:
            text = replace_one(rng, text, pattern, edits[pattern])
    return text


def change_number(rng, text):
    """The last of `NUMBERS` marks a dynamic size, and crashes MLIR's own ops."""
    return replace_one(rng, text, NUMBER, lambda _: str(rng.choice(NUMBERS[:-1])))


def draw_onnx(rng):
    return onnx.draw_case(rng, "pool").source


def draw_operator(rng):
    return onnx.draw_case(rng, "pool", in_torch=True).source


def draw_aten(rng):
    call = torch.draw_call(rng)
    shape = torch.draw_static_sizes(rng, call.shape)
    return torch_function("pool", call, shape, (None,) * len(shape))


def draw_tosa_adaptive(rng):
    types = rng.choice(tosa.SPECIFIED_TYPES)
    return tosa.draw_adaptive_case(rng, "pool", types, get_mlir_major() >= 22).source


def draw_dialect(rng):
    return dialect.draw_case(rng, "pool").source


def draw_linalg(rng):
    return exports.draw_export(rng, "pool", "linalg", None).case.source


def run(pipeline, sources):
    """The output for each source: empty if it was refused. Also the errors."""
    command = [*get_opt_command(pipeline), "--split-input-file"]
    text = "// -----\n".join(sources)
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        if len(sources) > 1:
            run(pipeline, sources[: len(sources) // 2])
            run(pipeline, sources[len(sources) // 2 :])
        raise SystemExit(f"crash with seed {get_seed()}:\n{text}\n{done.stderr}")
    return done.stdout.split("// -----\n"), re.findall(r"error: (.*)", done.stderr)


rng = random.Random(get_seed())
# The last two verify as they parse, so only numbers change, and few are refused.
for pipeline, draw, least_refused in (
    ("onnx-pool-to-linalg", draw_onnx, COUNT // 10),
    ("torch-pool-to-linalg", draw_operator, COUNT // 10),
    ("torch-pool-to-linalg", draw_aten, COUNT // 10),
    ("tosa-pool-to-linalg", draw_tosa_adaptive, COUNT // 20),
    ("canonicalize,convert-pool-to-vector,convert-pool-to-linalg", draw_dialect, 0),
    ("linalg-pool-to-vector", draw_linalg, 0),
):
    originals = [draw(rng) for _ in range(COUNT // 4)]
    mutants = [
        (mutate if least_refused else change_number)(rng, original) for original in originals * 4
    ]
    parsed, _ = run("", mutants)
    mutants = [m for m, output in zip(mutants, parsed, strict=True) if output.strip()]
    outputs, errors = run(pipeline, mutants)
    lowered = [output for output in outputs if output.strip()]
    print(f"{draw.__name__}: {len(lowered)} lowered, {len(errors)} refused")

    assert len(lowered) + len(errors) == len(mutants), "each gets IR or one error"
    assert len(lowered) >= COUNT // 20 and len(errors) >= least_refused, "it is lopsided"
    # An error on any other op would come from the verifier, on IR that we built.
    for error in errors:
        assert re.match(REFUSAL, error), error
    for output in lowered:
        assert not re.search(SOURCE_POOL, output), output
