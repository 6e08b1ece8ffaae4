"""A small PoolFormer goes from PyTorch to an object file by the manual's commands."""

# REQUIRES: real-models, debian-mlir-22
# RUN: rm -rf %t && mkdir %t && cd %t && %frameworks-python %s

import os
import re
import subprocess
from pathlib import Path

import torch
from torch import nn

from harness import manual, models, toolchain
from harness.runtime import Library


class Block(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.norms = nn.ModuleList(nn.GroupNorm(1, width) for _ in range(2))
        self.pool = nn.AvgPool2d(3, 1, 1, count_include_pad=False)
        self.mlp = nn.Sequential(nn.Conv2d(width, 16, 1), nn.GELU(), nn.Conv2d(16, width, 1))

    def forward(self, x):
        normal = self.norms[0](x)
        x = x + (self.pool(normal) - normal)
        return x + self.mlp(self.norms[1](x))


torch.manual_seed(0)
model = nn.Sequential(nn.Conv2d(3, 8, 3, 2, 1), Block(8), Block(8), nn.AdaptiveAvgPool2d(1)).eval()
Path("model.mlir").write_text(models.export(model, "raw", dynamic=False))
Path("build").symlink_to(os.environ["TOSAPOOL_BUILD"])
Path("docs").symlink_to(toolchain.ROOT / "docs")
commands = "".join(manual.list_commands("docs/models.md")[:2])
commands = commands.replace("python3 docs/examples/export_model.py raw", "cat model.mlir")
done = manual.run(commands, Path(), stderr=subprocess.STDOUT)
assert done.count("lowered to the roll kernel") == 2, done
assert len(re.findall(r"remark: fused .*arith\.subf.* after the pool", done)) >= 2, done

library = Library(toolchain.link(Path("from-torch.o")))
models.require_agreement(
    "PoolFormer", model, lambda x: library.call("main", [x], [("f32", 4)])[0], [(32, 32)]
)
