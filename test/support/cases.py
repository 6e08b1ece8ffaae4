"""Compiles cases in batches, runs each apart, and judges the results."""

import multiprocessing
import os
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from harness import reference, toolchain
from harness.pool import DTYPES, Pool
from harness.runtime import Library

BATCH = 24


@dataclass
class Case:
    name: str
    pool: Pool
    source: str
    lowering: str
    inputs: list
    more_arguments: list = field(default_factory=list)
    # One list of results for each input. The default is the reference's.
    expected: list | None = None
    slack: int = 1


def get_seed():
    """Fixed, so that a run can be repeated; TOSAPOOL_SEED tries another."""
    return int(os.environ.get("TOSAPOOL_SEED", "1"))


def make_data(rng, element, shape):
    """Random elements: in turn ordinary, full of ties, and at the extremes."""
    dtype, generator = DTYPES[element], np.random.default_rng(rng.getrandbits(32))
    style = rng.choice(["plain", "plain", "ties", "extreme"])
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        if style == "plain":
            return generator.integers(limits.min, limits.max, shape, dtype, True)
        rare = 0.5 if style == "ties" else rng.choice([0.03, 0.97])
        is_max = generator.random(shape) < rare
        return np.where(is_max, limits.max, limits.min).astype(dtype)

    data = generator.standard_normal(shape) * rng.choice([0.1, 4])
    if style == "ties":
        data = -np.abs(data).round()
    if style == "extreme":
        infinity = 448 if element == "f8E4M3FN" else np.inf
        specials = [np.nan, -np.nan, -infinity, infinity, -0.0]
        for special in rng.sample(specials, 2):
            data[generator.random(shape) < rng.choice([0.01, 0.2, 0.9])] = special
    return data.astype(dtype)


def _check(case, path):
    library = Library(path)
    for index, x in enumerate(case.inputs):
        results = [(case.pool.element, x.ndim)]
        if case.pool.numbering:
            results.append(("i64", x.ndim))
        actual = library.call(case.name, [x, *case.more_arguments], results)
        expected = case.expected and case.expected[index]
        mismatch = reference.find_mismatch(case.pool, x, actual, expected, case.slack)
        if mismatch:
            sys.exit(f"input of shape {x.shape}: {mismatch}")


def _report(case, problem):
    print(
        f"FAIL with seed {get_seed()} and {case.lowering}: {problem}\n{case.source}",
        file=sys.stderr,
    )


def _compile(batch, folder, threads):
    """Gives each case with its library, or with None if it does not compile."""
    has_fp8 = any(case.pool.element.startswith("f8") for case in batch)
    stock = toolchain.get_stock_pipeline(has_fp8, threads)
    try:
        path = toolchain.build_library(
            "".join(case.source for case in batch),
            f"{batch[0].lowering},{stock}",
            folder,
        )
    except toolchain.ToolError as error:
        if len(batch) > 1:
            return [each for c in batch for each in _compile([c], folder, threads)]
        _report(batch[0], error)
        path = None
    return [(case, path) for case in batch]


def count_failures(cases, threads=None):
    """Runs `cases`, through OpenMP if `threads` is given."""
    groups = defaultdict(list)
    for case in cases:
        groups[case.lowering].append(case)
    batches = [
        group[start : start + BATCH]
        for group in groups.values()
        for start in range(0, len(group), BATCH)
    ]
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        with ThreadPoolExecutor(os.cpu_count()) as executor:
            built = list(executor.map(lambda b: _compile(b, folder, threads), batches))
        for case, path in (each for batch in built for each in batch):
            if not path:
                failures += 1
                continue
            # In a process of its own, a crash can be put down to its case.
            context = multiprocessing.get_context("fork")
            child = context.Process(target=_check, args=(case, path))
            child.start()
            child.join()
            if child.exitcode != 0:
                _report(case, f"exit code {child.exitcode}")
                failures += 1
    return failures


def require_passing(cases, threads=None):
    assert cases, "there are no cases"
    failures = count_failures(cases, threads)
    runs = sum(len(case.inputs) for case in cases)
    print(f"{len(cases)} cases, {runs} inputs, {failures} failures")
    if failures:
        sys.exit(1)
