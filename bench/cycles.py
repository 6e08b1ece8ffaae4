"""Counts the instructions of a function under QEMU, and estimates its cycles with llvm-mca.

Every load hits and every branch is foreseen in that estimate, so it is not a time.
"""

import re
import subprocess
from pathlib import Path

from harness import toolchain
from harness.emulator import Machine

# The estimate is from this many evenly spaced runs of this many instructions.
RUNS, RUN_LENGTH = 10, 1500


def trace(machine: Machine, program: Path, function: str) -> list[str]:
    """The text of each instruction that `function` executes."""
    dump: list[str | Path] = [toolchain.get_tool("llvm-objdump"), "--no-show-raw-insn", program]
    listing = toolchain.run([*dump, f"--disassemble-symbols={function}"])
    # A branch's target is of no account, and must be one that the assembler takes.
    code = {
        int(address, 16): re.sub(r"0x\w+ <.*", ".", text).split("<")[0]
        for address, text in re.findall(r"^ *(\w+):\s+(.*)", listing, re.MULTILINE)
    }
    log = program.with_suffix(".log")
    flags = ["-singlestep", "-d", "exec,nochain", "-dfilter", f"{min(code):#x}..{max(code):#x}"]
    subprocess.run([*machine.qemu, *flags, "-D", log, program], check=True, capture_output=True)
    addresses = re.findall(r"\[\w+/(\w+)/", log.read_text())
    log.unlink()
    return [code[int(address, 16)] for address in addresses]


def estimate_cycles(instructions: list[str], triple: str, cpu: str) -> int:
    length = min(RUN_LENGTH, len(instructions))
    command: list[str | Path] = [toolchain.get_tool("llvm-mca"), "-iterations=1"]
    command += [f"-mtriple={triple}", f"-mcpu={cpu}", "--all-views=false", "--summary-view"]
    cycles = 0
    for number in range(RUNS):
        start = number * (len(instructions) - length) // (RUNS - 1)
        # On RISC-V, the time of a vector instruction depends on the last vsetvli.
        setting = (text for text in reversed(instructions[:start]) if text.startswith("vset"))
        run = [next(setting, ""), *instructions[start : start + length]]
        report = toolchain.run(command, "\n".join(run))
        cycles += int(re.findall(r"Total Cycles: +(\d+)", report)[0])
    return cycles * len(instructions) // (RUNS * length)
