"""A Flax network goes from JAX's StableHLO to named ops and to kernels, with JAX's values."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

import flax.linen as nn
import iree.compiler
import iree.runtime
import jax
import numpy as np

from harness import toolchain
from harness.runtime import compile_and_load


def pool(x):
    x = nn.max_pool(x, (3, 3), (2, 2), "SAME")
    x = nn.avg_pool(x, (3, 3), padding="SAME", count_include_pad=False)
    x = nn.avg_pool(x, (3, 2), padding="SAME")
    x = nn.pooling.min_pool(x, (2, 2))
    return nn.avg_pool(x, (2, 2), (2, 2))


class Network(nn.Module):
    @nn.compact
    def __call__(self, x):
        return nn.Dense(5)(pool(nn.relu(nn.Conv(8, (3, 3))(x))))


def export(function, x):
    module = jax.jit(function).lower(x).compiler_ir()
    return module.operation.get_asm(print_generic_op_form=True)


generator = np.random.default_rng(1)
image = generator.standard_normal((2, 24, 20, 3), np.float32)

for x in (image, image[0]):
    assert toolchain.optimize(export(pool, x), "convert-stablehlo-to-pool").count("pool.avg") == 3

# Pools alone run to the end.
for lowering in ("stablehlo-pool-to-linalg", "stablehlo-pool-to-vector"):
    (actual,) = compile_and_load(export(pool, image), lowering).call("main", [image], [("f32", 4)])
    np.testing.assert_allclose(actual, pool(image), atol=1e-5, strict=True)

network = Network()
weights = network.init(jax.random.key(0), image)
source = export(lambda x: network.apply(weights, x), image)
assert source.count("stablehlo.reduce_window") == 6
kernels = toolchain.optimize(source, "stablehlo-pool-to-vector")
assert "reduce_window" not in kernels and "linalg.pooling" not in kernels
named = toolchain.optimize(source, "stablehlo-pool-to-linalg")
assert "reduce_window" not in named and named.count("linalg.pooling") == 5

# IREE lowers the rest.
binary = iree.compiler.compile_str(
    named,
    input_type="stablehlo",
    target_backends=["llvm-cpu"],
    extra_args=["--iree-llvmcpu-target-cpu=host"],
)
config = iree.runtime.Config("local-sync")
module = iree.runtime.load_vm_module(
    iree.runtime.VmModule.copy_buffer(config.vm_instance, binary), config
)
np.testing.assert_allclose(module.main(image).to_host(), network.apply(weights, image), atol=1e-5)
