"""Each error of tosa-pool-compile is one clear message, exit 1 and no file."""

# RUN: %python %s %root

import subprocess
import sys
import tempfile
from pathlib import Path

STEM = Path(sys.argv[1], "docs/examples/stem.mlir").read_bytes()
BYTECODE = subprocess.check_output(["tosa-pool-opt", "--emit-bytecode"], input=STEM)
M4 = ["--target=thumbv7em-none-eabihf", "--cpu=cortex-m4"]
TWO = b"func.func @f() { return } func.func @g() { return }"


def named(name):
    return b'func.func @"%s"() { return }' % name


def require_error(source, options, words, output="out.o"):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.mlir").write_bytes(source)
        if output == "out.o":
            for stale in ("out.o", "out.h"):
                Path(folder, stale).touch()
        command = ["tosa-pool-compile", "in.mlir", "-o", output, *options]
        done = subprocess.run(command, cwd=folder, capture_output=True)
        errors = done.stderr.decode(errors="replace")
        assert done.returncode == 1 and words in errors, (command, errors)
        assert errors.count("error:") == 1, (command, errors)
        assert [path.name for path in Path(folder).iterdir()] == ["in.mlir"], command
        assert Path(folder, "in.mlir").read_bytes() == source


require_error(STEM, ["--target=nonsense-none-eabi"], "unknown target triple 'nonsense-none-eabi'")
require_error(STEM, ["--target=avr"], "pointers of neither 32 nor 64 bits")
require_error(STEM, [M4[0], "--cpu=cortex-m5"], "unknown CPU 'cortex-m5'")
require_error(STEM, [M4[1]], "name its triple with --target")
require_error(STEM, [*M4, "--features=+dsp,+warp"], "unknown feature '+warp'")
require_error(STEM, [*M4, "--features=dsp"], "each is + or - and a name")

require_error(STEM, ["--shape=1x8xx64"], "--shape=1x8xx64 is no list of sizes")
require_error(STEM, ["--shape=1x-8x8x64"], "is no list of sizes")
require_error(STEM, ["--shape=1x8x8"], "--shape=1x8x8 does not fit argument 0")
require_error(STEM, ["--shape=1x8x8x63"], "does not fit argument 0")
require_error(STEM, ["--shape=1x8x8x64"] * 2, "give it once for each")
require_error(STEM, ["--shape=1x1x8x64"], "too small for the kernel")
require_error(STEM, M4, "--shape")
require_error(STEM, [*M4, "--shape=1x64x64x64"], "stack-bytes")
require_error(TWO, ["--name=h"], "--name needs a file with one public function")

for name in (b"main", b"a.b", b"1st", b"class", b"int8_t", b"round", b"__f", b"f */ int x; /*"):
    require_error(named(name), [], "--name")
require_error(STEM, ["--name=a\nb"], "--name")
require_error(named(b"f") + named(b"F"), [], "--name")
require_error(b"func.func @f(%x: f16) { return }", [], "which C has no type for")

require_error(b"", [], "no public function")
require_error(STEM[: len(STEM) // 2], [], "in.mlir:")
require_error(BYTECODE[: len(BYTECODE) // 2], [], "in.mlir:")
require_error(b'func.func @f() { "my.op"() : () -> () return }', [], "cannot take 'my.op'")

require_error(STEM, [], "missing/out.o", output="missing/out.o")
require_error(STEM, [], "not a regular file", output=".")
require_error(STEM, [], "it is the input", output="in.mlir")
require_error(STEM, [], "cannot end in .h", output="out.h")
