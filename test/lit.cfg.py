"""lit's configuration. docs/architecture.md lists the optional features."""

import ctypes.util
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import lit.formats

source, build = Path(config.source_dir), Path(config.build_dir)
tools = Path(config.llvm_tools)
plugin = build / "lib/TosaPoolPlugin.so"

config.name = "TosaPool"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".py", ".test"]
config.excludes = ["Inputs", "lit.cfg.py"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

mlir_opt = [str(tools / "mlir-opt")]
if config.sanitizer_runtime:
    mlir_opt = ["env", f"LD_PRELOAD={config.sanitizer_runtime}", *mlir_opt]
opt = shlex.join([*mlir_opt, f"--load-pass-plugin={plugin}"])
dialect_opt = f"{opt} --load-dialect-plugin={plugin}"

# conda keeps FileCheck under libexec.
path = [tools, build / "bin", build / "test", tools.parent / "libexec/llvm", os.environ["PATH"]]
path.append(Path(config.cmake).parent)
config.environment.update(
    PATH=os.pathsep.join(map(str, path)),
    PYTHONPATH=str(source / "utils"),
    PYTHONDONTWRITEBYTECODE="1",
    # LLVM itself leaves memory to the end of the process.
    ASAN_OPTIONS="detect_leaks=0",
    CXX=config.cxx,
    LLVM_TOOLS=str(tools),
    MLIR_DIR=config.mlir_dir,
    TOSAPOOL_BUILD=str(build),
    TOSAPOOL_OPT=dialect_opt,
)
for name in ("HOME", "TOSAPOOL_SEED", "TOSAPOOL_CONFORMANCE_SAMPLE"):
    if name in os.environ:
        config.environment[name] = os.environ[name]


def find_library(name):
    return min((tools.parent / "lib").glob(f"lib{name}.so*"))


def can_import(modules):
    check = ["python3", "-c", f"import {modules}"]
    return subprocess.run(check, capture_output=True).returncode == 0


runtimes = ["mlir_runner_utils", "mlir_c_runner_utils"]
libraries = ",".join(str(find_library(name)) for name in runtimes)
to_llvm = re.sub(r"\n *", "", (source / "docs/examples/to-llvm.pipeline").read_text())
# An abort would lose what a test has printed into a buffer.
runner = f"stdbuf -o0 mlir-runner --entry-point-result=void --shared-libs={libraries}"
quote_nan_mode = """sed 's/nan_mode = IGNORE/nan_mode = "IGNORE"/'"""
frameworks = os.environ.get("TOSAPOOL_FRAMEWORKS_PYTHON", "")
tflite = os.environ.get("TOSAPOOL_TFLITE_PYTHON", "")
executorch = os.environ.get("TOSAPOOL_EXECUTORCH_PYTHON", "")
conformance = os.environ.get("TOSAPOOL_CONFORMANCE_SUITE", "")
other_opt = os.environ.get("TOSAPOOL_OTHER_MLIR_OPT", "")
# Debian's mlir-opt has the transform ops of MLIR's own tests, and conda's has not.
has_test_ops = b"transform.test.fuse_consumer" in (tools / "mlir-opt").read_bytes()
config.substitutions += [
    ("%test-transforms", "with-test-transforms" if has_test_ops else "stock-transforms"),
    ("%opt", opt),
    ("%dialect-opt", dialect_opt),
    ("%other-mlir-opt", other_opt),
    ("%plugin", str(plugin)),
    ("%to-llvm-strided", re.sub(r" function-boundary-type-\S+-map", "", to_llvm)),
    ("%to-llvm", to_llvm),
    ("%run", runner),
    ("%portable", "cat" if config.mlir_major >= 22 else quote_nan_mode),
    ("%major", str(config.mlir_major)),
    ("%python", "python3"),
    ("%frameworks-python", frameworks),
    ("%tflite-python", tflite),
    ("%executorch-python", executorch),
    ("%conformance-suite", conformance),
    ("%cmake", config.cmake),
    ("%root", str(source)),
    ("%build", str(build)),
]

features = {
    f"mlir-{config.mlir_major}": True,
    "debian-mlir-22": tools == Path("/usr/lib/llvm-22/bin"),
    "asan": bool(config.sanitizer_runtime),
    "numpy": can_import("numpy, ml_dtypes"),
    "onnx": can_import("onnx"),
    "tosa-tools": can_import("tosa_tools"),
    "valgrind": shutil.which("valgrind"),
    "openmp": ctypes.util.find_library("omp"),
    "other-mlir": other_opt,
    "conformance": conformance,
    "pytorch": frameworks,
    "tflite": tflite,
    "real-models": executorch,
    "arm": os.environ.get("TOSAPOOL_ARM"),
}
config.available_features.update(name for name, has in features.items() if has)
for name in os.environ.get("TOSAPOOL_REQUIRE", "").split():
    if name not in config.available_features:
        lit_config.fatal(f"the tests that need {name} are required, but it is missing")
