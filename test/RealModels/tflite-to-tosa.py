"""int8 networks, converted by tosa-converter-for-tflite, against TFLite's kernels."""

# REQUIRES: tflite, arm
# RUN: rm -rf %t && mkdir %t && %tflite-python %s %t

import itertools
import re
import sys
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

from harness import kernels, toolchain
from harness.emulator import CORTEX_M4, CORTEX_M55, Call
from harness.pool import DTYPES
from harness.runtime import compile_and_load

FOLDER, SHAPE = Path(sys.argv[1]), (1, 33, 38, 3)
generator = np.random.default_rng(0)


def create_cnn():
    keras.utils.set_random_seed(0)
    return [
        keras.Input(SHAPE[1:], batch_size=1),
        keras.layers.Conv2D(24, 3, activation="relu"),
        keras.layers.MaxPool2D(3, 2, "same"),
        keras.layers.AveragePooling2D(3, 2, "same"),
        keras.layers.Conv2D(16, 1, activation="relu6"),
        keras.layers.ZeroPadding2D(1),
        keras.layers.MaxPool2D(3, 1),
        keras.layers.GlobalAveragePooling2D(keepdims=True),
    ]


def create_sppf():
    parts = [keras.layers.Conv2D(16, 1, activation="relu")(image := keras.Input(SHAPE[1:], 1))]
    for _ in range(3):
        parts.append(keras.layers.MaxPool2D(5, 1, "same")(parts[-1]))
    return keras.Model(image, keras.layers.Concatenate()(parts))


def create_line():
    return [
        keras.Input((96, 3), batch_size=1),
        keras.layers.Conv1D(16, 5, activation="relu"),
        keras.layers.MaxPool1D(2),
        keras.layers.Conv1D(8, 3, activation="relu"),
        keras.layers.AveragePooling1D(2),
    ]


def quantize(network, shape=SHAPE, edges=tf.int8):
    network = keras.Sequential(network) if isinstance(network, list) else network
    converter = tf.lite.TFLiteConverter.from_keras_model(network)
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    samples = [[generator.standard_normal(shape, np.float32)] for _ in range(8)]
    converter.representative_dataset = lambda: iter(samples)
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
    converter.inference_input_type = converter.inference_output_type = tf.as_dtype(edges)
    return converter.convert()


def interpret(model, x):
    plain = tf.lite.experimental.OpResolverType.BUILTIN_REF
    interpreter = tf.lite.Interpreter(model_content=model, experimental_op_resolver_type=plain)
    interpreter.resize_tensor_input(interpreter.get_input_details()[0]["index"], x.shape)
    interpreter.allocate_tensors()
    interpreter.set_tensor(interpreter.get_input_details()[0]["index"], x)
    interpreter.invoke()
    return interpreter.get_tensor(interpreter.get_output_details()[0]["index"])


def convert(model):
    (FOLDER / "model.tflite").write_bytes(model)
    converter = Path(sys.executable).with_name("tosa-converter-for-tflite")
    toolchain.run([converter, "--text", FOLDER / "model.tflite", "-o", FOLDER / "model.mlir"])
    return (FOLDER / "model.mlir").read_text()


def require_same_bits(model, source, shapes, element="i8"):
    for back_end, fuse in itertools.product(("linalg", "vector"), ("true", "false")):
        library = compile_and_load(source, f"tosa-pool-to-{back_end}{{fuse={fuse}}}")
        for shape in shapes:
            x = generator.integers(-128, 128, shape, np.int8).view(DTYPES[element])
            (actual,) = library.call("main", [x], [(element, len(shape))])
            np.testing.assert_array_equal(actual, interpret(model, x), strict=True)


model = quantize(create_cnn())
source = convert(model)
fused = toolchain.optimize(source, "convert-tosa-to-pool,pool-fuse")
assert not re.search(r"tosa\.(rescale|pad|reduce)", fused), fused
require_same_bits(model, source, [SHAPE] * 4)

# The whole network runs on the boards. Most is live while the first max reads the first
# convolution's 32-bit sums.
LIVE = 31 * 36 * 24 * 4 + 16 * 18 * 24
for machine in (CORTEX_M55, CORTEX_M4):
    options = ["--name=cnn", f"--stack-bytes={int(1.1 * LIVE)}"]
    objects = machine.compile_model(source, FOLDER / "cnn.o", *options)
    x = generator.integers(-128, 128, SHAPE, np.int8)
    expected = interpret(model, x)
    (outcome,) = machine.run(objects, [Call("cnn", [x], [expected])], is_bare_metal=True)
    np.testing.assert_array_equal(outcome.results[0], expected)
    assert outcome.stack_bytes <= 1.1 * LIVE, outcome.stack_bytes

# TOSA cannot say SAME padding at a dynamic size.
pools = [keras.layers.MaxPool2D(3, 2, "same"), keras.layers.AveragePooling2D((4, 3), 2, "same")]
model = quantize([keras.Input((None, None, 3), batch_size=1), *pools])
source = convert(model)
assert "tfl.max_pool_2d" in source and "tfl.average_pool_2d" in source, source
require_same_bits(model, source, [SHAPE, (1, 17, 20, 3), (1, 1, 1, 3)])

# Each pool of these gets a kernel, and each op that is fused or left is named.
image = keras.Input(SHAPE[1:], batch_size=1)
for network, shape, element, pools, named in (
    (create_line(), (1, 96, 3), "i8", 2, ["fused 'tosa.rescale'", "left 'tosa.conv2d'"]),
    ([image, keras.layers.MaxPool2D()], SHAPE, "ui8", 1, ["fused 'tosa.rescale'"] * 2),
    (create_sppf(), SHAPE, "i8", 3, ["fused 'tosa.concat'"] * 3),
):
    model = quantize(network, shape, DTYPES[element])
    source = convert(model)
    _, remarks = kernels.explain(source, "tosa-pool-to-vector{explain}")
    print(*remarks, sep="\n")
    for start in (expected := [*named, *["lowered to the"] * pools]):
        assert sum(r.startswith(start) for r in remarks) >= expected.count(start), (start, source)
    assert all(", since " in r for r in remarks if r.startswith("left")), remarks
    require_same_bits(model, source, [shape], element)
