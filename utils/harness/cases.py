"""Compiles cases in batches, runs each apart, and judges the results."""

import itertools
import os
import signal
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from harness import reference, toolchain
from harness.emulator import Call, Machine
from harness.pool import DTYPES, Array, Pool
from harness.runtime import Library, place_at_guard, run_apart

BATCH = 12
# A case that hangs fails.
MOST_SECONDS = 60
BACK_ENDS = ["convert-pool-to-linalg", "convert-pool-to-vector,convert-pool-to-linalg"]


@dataclass
class Case:
    name: str
    pool: Pool
    source: str
    lowering: str
    inputs: list[Array]
    more_arguments: list[Array] = field(default_factory=list)
    # One list of results for each input. The default is the reference's.
    expected: list[list[Array]] | None = None
    # The error that a float average may have, instead of the documented bound.
    tolerance: float | None = None
    # Results of the input's type that follow the pool's, and are not judged.
    num_unchecked_results: int = 0


def get_seed() -> int:
    """Fixed, so that a run can be repeated; TOSAPOOL_SEED tries another."""
    return int(os.environ.get("TOSAPOOL_SEED", "1"))


def _report(case: Case, problem: object) -> None:
    print(
        f"FAIL with seed {get_seed()} and {case.lowering}: {problem}\n{case.source}",
        file=sys.stderr,
    )


def _check(case: Case, path: Path) -> None:
    signal.alarm(MOST_SECONDS)
    library = Library(path)
    sides = (True, False) if library.is_guarded else (None,)
    for (index, x), is_at_end in itertools.product(enumerate(case.inputs), sides):
        if is_at_end is not None:
            library.guard(is_at_end)
            x = place_at_guard(x, is_at_end)
        results = [(case.pool.element, x.ndim)]
        if case.pool.numbering:
            results.append(("i64", x.ndim))
        more = [(case.pool.element, x.ndim)] * case.num_unchecked_results
        actual = library.call(case.name, [x, *case.more_arguments], results + more)
        expected = case.expected[index] if case.expected else None
        if error := reference.find_mismatch(
            case.pool, x, actual[: len(results)], expected, case.tolerance
        ):
            sys.exit(f"input of shape {x.shape}: {error}")


def _run(case: Case, library: Path | None) -> set[str] | None:
    """The words that a case prints, or None if it fails. In a process of its own, a
    crash can be put down to its case."""
    if not library:
        return None
    code, output, errors = run_apart(lambda: _check(case, library))
    if code != 0:
        _report(case, f"exit code {code}: {errors}")
    return set(output.split()) if code == 0 else None


def _compile(
    batch: Sequence[Case], folder: Path, to_llvm: str, link_flags: Sequence[str]
) -> list[Path | None]:
    """The library of each case, or None if it does not compile."""
    source = "".join(case.source for case in batch)
    try:
        pipeline = f"{batch[0].lowering},{to_llvm}"
        path = toolchain.build_library(source, pipeline, folder, link_flags=link_flags)
    except toolchain.ToolError as error:
        if len(batch) > 1:
            return [_compile([case], folder, to_llvm, link_flags)[0] for case in batch]
        _report(batch[0], error)
        return [None]
    return [path] * len(batch)


def require_passing(
    cases: Sequence[Case], to_llvm: str = toolchain.TO_LLVM, link_flags: Sequence[str] = ()
) -> dict[str, set[str]]:
    """Gives the words that each case prints, which under `trace` are its kernels."""
    assert cases, "there are no cases"
    groups = defaultdict(list)
    for case in cases:
        groups[case.lowering].append(case)
    batches = [
        group[start : start + BATCH]
        for group in groups.values()
        for start in range(0, len(group), BATCH)
    ]
    with tempfile.TemporaryDirectory() as name:
        with ThreadPoolExecutor(os.cpu_count()) as executor:
            built = list(
                executor.map(lambda b: _compile(b, Path(name), to_llvm, link_flags), batches)
            )
        outcomes = [
            (case.name, _run(case, library))
            for batch, libraries in zip(batches, built, strict=True)
            for case, library in zip(batch, libraries, strict=True)
        ]

    failures = sum(words is None for _, words in outcomes)
    runs = sum(len(case.inputs) for case in cases)
    print(f"{len(cases)} cases, {runs} inputs, {failures} failures")
    if failures:
        sys.exit(1)
    return {name: words for name, words in outcomes if words}


def _emulate(
    machine: Machine, batch: Sequence[Case], to_llvm: str, folder: Path, level: str
) -> int:
    """The number of calls that fail."""
    runs = [(case, index, x) for case in batch for index, x in enumerate(case.inputs)]
    calls, wanted = [], []
    for case, index, x in runs:
        wanted.append(case.expected[index] if case.expected else reference.evaluate(case.pool, x))
        types = (DTYPES[case.pool.element], DTYPES["i64"])
        results = [np.empty(y.shape, dtype) for y, dtype in zip(wanted[-1], types, strict=False)]
        calls.append(Call(case.name, [x, *case.more_arguments], results))
    try:
        llvm_ir = toolchain.translate(
            "".join(case.source for case in batch), f"{batch[0].lowering},{to_llvm}"
        )
        objects = machine.compile(llvm_ir, folder / f"{batch[0].name}.o", level)
        outcomes = machine.run(objects, calls, "bare-metal" in to_llvm)
    except toolchain.ToolError as error:
        if len(batch) > 1:
            return sum(_emulate(machine, [case], to_llvm, folder, level) for case in batch)
        _report(batch[0], error)
        return 1
    failures = 0
    for (case, _, x), outcome, expected in zip(runs, outcomes, wanted, strict=True):
        if mismatch := reference.find_mismatch(
            case.pool, x, outcome.results, expected, case.tolerance
        ):
            _report(case, mismatch)
            failures += 1
    return failures


def require_passing_on(
    machine: Machine, cases: Sequence[Case], to_llvm: str, level: str = "-O1"
) -> None:
    """The same under QEMU, for cases of one lowering, which clang optimizes at `level`."""
    batches = [cases[start : start + BATCH] for start in range(0, len(cases), BATCH)]
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as executor:
        failures = sum(
            executor.map(lambda b: _emulate(machine, b, to_llvm, Path(name), level), batches)
        )
    print(f"{len(cases)} cases, {failures} failures")
    if failures or not cases:
        sys.exit(1)
