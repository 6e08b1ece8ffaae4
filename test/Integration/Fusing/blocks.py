"""Real blocks become one pool, which allocates nothing but its result."""

# REQUIRES: numpy
# RUN: %python %s

import itertools
import random
import re

import numpy as np

from harness import toolchain
from harness.blocks import BLOCKS
from harness.cases import BACK_ENDS, get_seed
from harness.draw.common import make_data
from harness.runtime import compile_and_load

# What the allocation of a result may add, for its alignment and for its shape.
SLACK = 256
rng = random.Random(get_seed())
for block, dynamic in itertools.product(BLOCKS, (False, True)):
    shape = block.pool.shape(2, (20, 36), 40)
    source, element, meaning = block.write(shape, dynamic)
    fused = toolchain.optimize(source, "pool-fuse")
    assert not re.search(r"tosa\.|linalg\.| before[ (]", fused), fused

    for back_end in BACK_ENDS:
        library = compile_and_load(fused, back_end, link_flags=toolchain.COUNT_ALLOCATIONS)
        for _ in range(3):
            x, before = make_data(rng, block.pool.element, shape), library.count_allocated_bytes()
            (y,) = library.call("main", [x], [(element, 4)])
            np.testing.assert_array_equal(y, meaning(x), err_msg=source, strict=True)
            if "vector" in back_end:
                assert library.count_allocated_bytes() - before <= y.nbytes + SLACK, block.name
