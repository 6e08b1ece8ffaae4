"""IREE compiles and runs the named ops that we emit."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

# PyTorch goes first: it needs a newer C++ library than IREE would load.
from harness.models import create_model, export, require_agreement

# isort: split
import iree.compiler
import iree.runtime

from harness import toolchain

model = create_model()
lowered = toolchain.optimize(
    export(model, "tosa"),
    "tosa-pool-to-linalg,func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith)",
)
assert "linalg.pooling_nhwc_max" in lowered
assert "linalg.pooling_nhwc_sum" in lowered

binary = iree.compiler.compile_str(
    lowered, target_backends=["llvm-cpu"], extra_args=["--iree-llvmcpu-target-cpu=host"]
)
config = iree.runtime.Config("local-sync")
module = iree.runtime.load_vm_module(
    iree.runtime.VmModule.copy_buffer(config.vm_instance, binary), config
)
require_agreement("IREE", model, lambda x: module.main(x).to_host())
