"""The pooling tests that the onnx package ships, at static and dynamic shapes."""

# REQUIRES: numpy, onnx
# RUN: %python %s

from pathlib import Path

import numpy as np
import onnx

from harness.ir.function import tensor_type
from harness.ir.onnx import onnx_function
from harness.pool import DTYPES
from harness.runtime import compile_and_load

ELEMENTS = {dtype: name for name, dtype in DTYPES.items()}


def load_tensors(folder, role):
    paths = sorted(folder.glob(f"test_data_set_0/{role}_*.pb"))
    return [onnx.numpy_helper.to_array(onnx.load_tensor(path)) for path in paths]


def write_function(name, node, inputs, results, dynamic):
    def get_type(array):
        keeps = not dynamic or array.ndim == 1
        shape = [n if keeps or d == 1 else None for d, n in enumerate(array.shape)]
        return tensor_type(tuple(shape), ELEMENTS[array.dtype])

    attributes = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
    if "auto_pad" in attributes:
        attributes["auto_pad"] = attributes["auto_pad"].decode()
    sources, types = ([get_type(array) for array in each] for each in (inputs, results))
    return onnx_function(name, node.op_type, attributes, sources, types)


source, calls = "", []
for folder in sorted(Path(onnx.__file__).parent.glob("backend/test/data/node/*pool*")):
    node = onnx.load(folder / "model.onnx").graph.node[0]
    inputs, results = load_tensors(folder, "input"), load_tensors(folder, "output")
    if folder.name == "test_maxunpool_export_with_output_shape":
        # The stored result numbers in the inferred shape. onnxruntime, PyTorch and later
        # releases of onnx number in output_shape.
        results[0] = np.zeros_like(results[0])
        results[0].flat[inputs[1].ravel()] = inputs[0].ravel()
    for dynamic in (False, True):
        name = f"{folder.name}_{'dynamic' if dynamic else 'static'}"
        source += write_function(name, node, inputs, results, dynamic)
        calls.append((name, inputs, results))
assert len(calls) == 2 * 53, len(calls)


def check(library, name, inputs, results):
    actual = library.call(name, inputs, [(ELEMENTS[r.dtype], r.ndim) for r in results])
    for got, expected in zip(actual, results, strict=True):
        if "max" in name:
            np.testing.assert_array_equal(got, expected, name, strict=True)
        else:
            # ONNX's own tolerance: some of its results are written to four places.
            np.testing.assert_allclose(got, expected, 1e-3, 1e-7, err_msg=name, strict=True)


for lowering in ("onnx-pool-to-linalg", "onnx-pool-to-vector"):
    library = compile_and_load(source, lowering)
    for call in calls:
        check(library, *call)
