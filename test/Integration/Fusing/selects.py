"""A fused choice between an element and a constant keeps its meaning, in each spelling."""

# REQUIRES: numpy
# RUN: %python %s

import itertools
from dataclasses import replace

import numpy as np

from harness import reference
from harness.blocks import Block, add_next_pool
from harness.cases import BACK_ENDS, Case, require_passing
from harness.pool import Axis, Pool
from harness.toolchain import optimize

POOL = Pool("max", "f32", (Axis(2, stride=2), Axis(1)))
ORDERS = {"gt": np.greater, "ge": np.greater_equal, "lt": np.less, "le": np.less_equal}
ORDERS |= {"eq": np.equal}
SIDES = [("x", "k"), ("k", "x")]
# Each window has one value twice.
VALUES = np.array([-np.inf, -2, -0.0, 0, 1e-45, 1.5, 2, np.inf, np.nan], np.float32)
X = np.tile(np.repeat(VALUES, 2)[None, :, None, None], 16)


def create_case(name, predicate, compared, chosen, bound, tail):
    def add(s, pool):
        s.add_linalg(
            f"""%k = arith.constant {bound} : f32
            %c = arith.cmpf {predicate}, %{compared[0]}, %{compared[1]} : f32
            %s = arith.select %c, %{chosen[0]}, %{chosen[1]} : f32
            %one = arith.constant 1.0 : f32
            %r = arith.{tail} %one, %s : f32""",
            [],
        )
        return [add_next_pool(s, pool)]

    values = {"x": X, "k": np.float32(bound)}
    holds = ORDERS[predicate[1:]](*map(values.get, compared))
    holds |= np.isnan(X) & predicate.startswith("u")
    y = np.where(holds, *map(values.get, chosen))
    with np.errstate(all="ignore"):
        expected = reference.evaluate(POOL, 1 / y if tail == "divf" else y)
    source = Block("", POOL, add).write(X.shape)[0].replace("@main", f"@{name}")
    return Case(name, POOL, optimize(source, "pool-fuse"), "", [X], expected=[expected])


predicates = [kind + order for kind in "ou" for order in ORDERS]
spellings = [(*each, 0.0, "mulf") for each in itertools.product(predicates, SIDES, SIDES)]
# A division tells the zeros apart.
spellings += [
    (predicate, SIDES[0], SIDES[0], bound, tail)
    for predicate in ("ugt", "uge", "ult")
    for bound, tail in ((0.0, "divf"), (1.5, "mulf"))
]
cases = [create_case(f"select{n}", *each) for n, each in enumerate(spellings)]
assert not any("linalg." in case.source for case in cases)
# Half of the 32 orderings keep a NaN, and so are a max or a min. So are the three with 1.5.
assert sum("fastmath<nsz>" in case.source for case in cases) == 16 + 3
require_passing([replace(case, lowering=each) for each in BACK_ENDS for case in cases])
