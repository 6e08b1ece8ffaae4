"""Arm's conformance tests for TOSA's four pools, on both back ends.

tosa_verify judges each result. TOSAPOOL_CONFORMANCE_SAMPLE takes only so many.
"""

# REQUIRES: conformance
# RUN: %python %s %conformance-suite

import os
import random
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from harness import arm, toolchain
from harness.cases import BATCH, get_seed
from harness.draw.tosa import LOWERINGS
from harness.pool import DTYPES
from harness.runtime import compile_and_load

ELEMENT = re.compile(r"function_type = .*? -> tensor<[\dx]+x(\w+)>")


def read_function(test, name):
    """The function alone, under `name`, and its element type."""
    module = arm.deserialize(test / "test.tosa")
    function = "\n".join(module.strip().splitlines()[1:-1])
    return function.replace('"main"', f'"{name}"') + "\n", ELEMENT.search(function)[1]


def find_failures(test, name, element, libraries):
    with tempfile.TemporaryDirectory() as scratch:
        folder, description = Path(scratch), f"--test_desc={test}/desc.json"
        model = [arm.TOOLS / "tosa_reference_model", "--precise_mode=1", "--tosa_level=NONE"]
        toolchain.run([*model, description, f"--output_dir={folder}"])
        verify = [arm.TOOLS / "tosa_verify", description, f"--imp_result_file={folder}/ours.npy"]
        verify.append(f"--ref_result_file={folder}/result-0.npy")
        verify += [f"--bnd_result_file={path}" for path in folder.glob("bounds*")]

        arguments = [
            np.load(path).view(DTYPES[element]) for path in sorted(test.glob("input-*.npy"))
        ]
        for lowering, library in libraries.items():
            arm.save(folder / "ours.npy", library.call(name, arguments, [(element, 4)])[0])
            try:
                toolchain.run(verify)
            except toolchain.ToolError as error:
                yield f"{test.name} with {lowering}: {error}"


def run_batch(tests):
    names = [f"pool{index}" for index in range(len(tests))]
    sources, elements = zip(*map(read_function, tests, names), strict=True)
    libraries = {each: compile_and_load("".join(sources), each) for each in LOWERINGS}
    return [
        failure
        for test, name, element in zip(tests, names, elements, strict=True)
        for failure in find_failures(test, name, element, libraries)
    ]


tests = sorted(path.parent for path in Path(sys.argv[1]).rglob("desc.json"))
assert len(tests) == 3330, f"the suite has {len(tests)} tests"
if sample := os.environ.get("TOSAPOOL_CONFORMANCE_SAMPLE"):
    tests = random.Random(get_seed()).sample(tests, int(sample))
with ProcessPoolExecutor() as executor:
    batches = [tests[start : start + BATCH] for start in range(0, len(tests), BATCH)]
    failures = [each for batch in executor.map(run_batch, batches) for each in batch]
print(*failures, f"{len(tests)} tests on each back end, {len(failures)} failures", sep="\n")
sys.exit(bool(failures))
