"""One pool for each vector kernel, and how to tell the kernels apart in IR."""

import re
from collections import defaultdict

from harness.pool import Axis
from harness.toolchain import optimize

# A window along both axes, and a channel count that leaves a tail. The largest
# takes several slabs.
EXAMPLES = {
    "direct": [
        (Axis(3, 2, 1, 1, 1), 67),
        (Axis(3, 1, 1, 2, 0), None),
        (Axis(6, 6), 83),
        (Axis(5, 5, 1, 1, 0), 549),
    ],
    "separable": [(Axis(5, 1, 1, 2, 2), 549), (Axis(22, 2, 1, 21, 20), None)],
    "packed": [(Axis(3, 1, 1, 1, 1), 3), (Axis(3, 2, 1, 0, 1), 3), (Axis(2, 5), 2)],
}
KERNELS = list(EXAMPLES)


def _identify(function):
    """By the rank of its scratch tensor."""
    shapes = re.findall(r"tensor\.empty\(.*\) : tensor<((?:[?\d]+x)+)", function)
    ranks = {shape.count("x") for shape in shapes}
    return "packed" if 2 in ranks else "separable" if 3 in ranks else "direct"


def find_kernels(cases):
    """The kernel of each case that has one, and whether it is parallel."""
    sources = defaultdict(str)
    for case in cases:
        sources[case.lowering] += case.source
    return [
        (_identify(function), "scf.forall" in function)
        for lowering, source in sources.items()
        for function in optimize(source, lowering).split("func.func")
        if "vector.transfer_write" in function
    ]
