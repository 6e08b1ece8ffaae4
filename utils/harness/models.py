"""Checks compiled code against the PyTorch model in the manual's example."""

import sys

import numpy as np
import torch

from harness.toolchain import ROOT

sys.path.append(str(ROOT / "docs/examples"))
from export_model import create_model, export

__all__ = ["create_model", "export", "require_agreement"]


def require_agreement(label, model, run):
    """`run` maps an image to the compiled model's result."""
    worst = 0
    for height, width in ((32, 32), (33, 47), (64, 21), (13, 14)):
        x = torch.randn(1, 3, height, width)
        expected, actual = model(x).detach().numpy(), run(x.numpy())
        np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-5, strict=True)
        worst = max(worst, np.abs(actual - expected).max())
    print(f"{label}: the largest difference from PyTorch is {worst:.1e}")
