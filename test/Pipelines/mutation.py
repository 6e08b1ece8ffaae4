"""Valid ONNX and Torch pools, mutated at random, get a clean error or valid IR."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re
import subprocess

import onnx_cases
import torch_cases
from cases import get_seed
from harness.toolchain import get_opt_command

COUNT = 1200
NUMBERS = [0, -1, 1, 2, 7, 2**31 - 1, 2**31, 2**62, 2**63 - 1, -(2**63)]
ATTRIBUTES = ["[]", "[1]", "[1, 2, 3, 4, 5, 6, 7]", '["a"]', "[1.0]", "[[1]]", '"x"']
ATTRIBUTES += ["unit", "true", "1.5", "1 : i128", "3 : ui64", "array<i64: 1>", "f32"]
TYPES = ["f32", "none", "tensor<f32>", "tensor<*xf32>", "tensor<?xi64>", "!torch.int"]
TYPES += ["tensor<1x1x4xindex>", "memref<1x1x4xf32>", "tensor<1x1x4xcomplex<f32>>"]
TYPES += ["!torch.vtensor", "!torch.none", "!torch.vtensor<[],f32>", "tensor<*xi64>"]
TYPE = r"!torch\.vtensor<[^>]*>|\btensor<[^>]*>"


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
    """Everywhere, or only in the results, so that the IR still parses."""
    old = rng.choice(re.findall(TYPE, text) or [""])
    if not old:
        return text
    return text.replace(
        old, garble(rng, old) if rng.random() < 0.7 else rng.choice(TYPES)
    )


def drop_operand(line):
    line = re.sub(r", %\w+\)", ")", line, count=1)
    return re.sub(r", [^ ]+\) ->", ") ->", line, count=1)


def mutate(rng, text):
    edits = [
        (r"(?<=[\[ ])-?\d+(?=[\], }])", lambda _: str(rng.choice(NUMBERS))),
        (
            r"(?<== )(\[[^\]]*\]|\d+ : si64|\"[A-Z_]+\"|\w+(?=}))",
            lambda _: rng.choice(ATTRIBUTES),
        ),
        (r"[a-z_.]+(?= = [^\"]|_pad)", lambda name: name + "x"),
        (r", \d+(?=\])", lambda entry: rng.choice(["", entry * 2])),
        (r"(?<=pool)\dd", lambda _: f"{rng.randint(1, 3)}d"),
        (
            r"(?<=aten\.)(max|avg)_pool",
            lambda _: rng.choice(["max_pool", "adaptive_avg_pool"]),
        ),
        (
            r"onnx\.\w+Pool",
            lambda _: f"onnx.{rng.choice(['Max', 'Lp', 'GlobalMax'])}Pool",
        ),
        (
            r"(?<=torch\.)(constant\.\w+|prim\.\w+)",
            lambda _: rng.choice(["other", "constant.int"]),
        ),
        (r".*(ListConstruct|aten).*", drop_operand),
    ]
    for _ in range(rng.randint(1, 2)):
        if rng.random() < 0.4:
            text = change_type(rng, text)
        else:
            text = replace_one(rng, text, *rng.choice(edits))
    return text


def draw_onnx(rng):
    return onnx_cases.draw_function(rng, "pool")[1]


def draw_operator(rng):
    """An ONNX pool as torch-mlir spells it."""

    def convert(match):
        *sizes, element = match[1].split("x")
        return torch_cases.value_tensor(sizes, re.sub("^i", "si", element))

    text = re.sub(r"tensor<(.*?)>", convert, draw_onnx(rng))
    text = re.sub(r"([a-z_]+ = )(?!\"onnx)", r"torch.onnx.\1", text)
    operator = r'"torch.operator"(%x) <{name = \1}> {\2}'
    return re.sub(r'("onnx\.\w+")\(%x\) <\{(.*)\}>', operator, text)


def draw_aten(rng):
    call = torch_cases.draw_call(rng)
    shape = torch_cases.draw_static_sizes(rng, call)
    return torch_cases.torch_function("pool", call, shape, (None,) * len(shape))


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
for pipeline, draw in (
    ("onnx-pool-to-linalg", draw_onnx),
    ("torch-pool-to-linalg", draw_operator),
    ("torch-pool-to-linalg", draw_aten),
):
    mutants = [mutate(rng, draw(rng)) for _ in range(COUNT)]
    parsed, _ = run("", mutants)
    mutants = [m for m, output in zip(mutants, parsed, strict=True) if output.strip()]
    outputs, errors = run(pipeline, mutants)
    lowered = [output for output in outputs if output.strip()]
    print(f"{draw.__name__}: {len(lowered)} lowered, {len(errors)} refused")

    assert len(lowered) + len(errors) == len(mutants), "each gets IR or one error"
    assert min(len(lowered), len(errors)) > COUNT // 10, "the mutations are lopsided"
    # An error on any other op would come from the verifier, on IR that we built.
    for error in errors:
        assert re.match(r"'(onnx\.\w+|torch\.(operator|aten\.\w+))' op ", error), error
    for output in lowered:
        assert not re.search(r'Pool"|_pool\dd"|max_pool\dd_with|= pool\.', output), (
            output
        )
