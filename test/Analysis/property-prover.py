"""The prover proves no random claim that fails on small numbers, and most that hold."""

# RUN: %python %s %t.mlir

import itertools
import operator
import os
import random
import subprocess
import sys
from pathlib import Path

rng = random.Random(int(os.environ.get("TOSAPOOL_SEED", "1")))
WORD = 1 << 64
POINTS = list(itertools.product(range(-7, 8), range(-7, 8), (0, 1), (0, 1)))


def signed(n):
    return (n + WORD // 2) % WORD - WORD // 2


def truncate(a, b):
    return abs(a) // b * (1 if a >= 0 else -1)


ANY = {"addi": operator.add, "subi": operator.sub, "minsi": min, "maxsi": max}
BY_CONSTANT = {
    "muli": operator.mul,
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda a, b: -(-a // b),
    "divsi": truncate,
    "remsi": lambda a, b: a - b * truncate(a, b),
    "divui": lambda a, b: a % WORD // b,
    "remui": lambda a, b: a % WORD % b,
}
ORDERS = {"eq": operator.eq, "ne": operator.ne, "sle": operator.le, "sgt": operator.gt}
ORDERS["ult"] = lambda a, b: a % WORD < b % WORD


def draw_claim(name):
    """A function that asserts something, and whether that holds at every point."""
    columns = dict(zip(["%a", "%b", "%p", "%q"], zip(*POINTS, strict=True), strict=True))
    numbers, truths, lines = ["%a", "%b"], ["%p", "%q"], []

    def add(text, function, *operands):
        value = f"%v{len(lines)}"
        lines.append(f"{value} = arith.{text}")
        rows = zip(POINTS, *(columns[each] for each in operands), strict=True)
        columns[value] = [signed(function(*row[1:])) for row in rows]
        return value

    def compare(lhs, rhs):
        order = rng.choice(list(ORDERS))
        return add(f"cmpi {order}, {lhs}, {rhs} : index", ORDERS[order], lhs, rhs)

    for _ in range(rng.randint(2, 5)):
        lhs, rhs = rng.choices(numbers, k=2)
        kind = rng.choice([*ANY, *BY_CONSTANT, "select", "select", "select", "cmpi", "andi"])
        if kind in BY_CONSTANT:
            constant = rng.randint(1, 3)
            rhs = add(f"constant {constant} : index", lambda n=constant: n)
        if kind == "cmpi":
            truths.append(compare(lhs, rhs))
        elif kind == "andi":
            kind, function = rng.choice([("andi", operator.and_), ("ori", operator.or_)])
            lhs, rhs = rng.choices(truths, k=2)
            truths.append(add(f"{kind} {lhs}, {rhs} : i1", function, lhs, rhs))
        elif kind == "select":
            # A twin under a condition that may be another.
            for truth in rng.choices(truths, k=2):
                text = f"select {truth}, {lhs}, {rhs} : index"
                numbers.append(add(text, lambda c, x, y: x if c else y, truth, lhs, rhs))
        else:
            numbers.append(add(f"{kind} {lhs}, {rhs} : index", (ANY | BY_CONSTANT)[kind], lhs, rhs))
    claim = compare(numbers[-1], rng.choice(numbers[-3:]))
    body = "\n".join([*lines, f'cf.assert {claim}, "{name}"', "return"])
    text = f"func.func @{name}(%a: index, %b: index, %p: i1, %q: i1) {{\n{body}\n}}\n"
    return text, all(columns[claim])


claims = [draw_claim(f"claim{n}") for n in range(1500)]
Path(sys.argv[1]).write_text("".join(text for text, _ in claims))
verdicts = subprocess.check_output(["ProveSizes", sys.argv[1]], text=True).splitlines()
for (text, holds), verdict in zip(claims, verdicts, strict=True):
    assert holds or verdict.endswith("open"), text
proved, true = sum(v.endswith("proved") for v in verdicts), sum(holds for _, holds in claims)
print(f"{len(claims)} cases, of which {true} hold and {proved} are proved")
assert proved > 0.8 * true
