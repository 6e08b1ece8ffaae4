"""Adaptive pools, exported with dynamic sizes, agree with PyTorch."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

import torch
from torch import nn

from harness import models


class PyramidHead(nn.Module):
    """PSPNet's pooling pyramid, up to where it would scale each level back up."""

    def __init__(self):
        super().__init__()
        self.features = nn.Conv2d(3, 20, 3)
        self.levels = nn.ModuleList(
            nn.Sequential(nn.AdaptiveAvgPool2d(bins), nn.Conv2d(20, 5, 1), nn.ReLU(), nn.Flatten())
            for bins in (1, 2, 3, 6)
        )

    def forward(self, x):
        features = self.features(x)
        return torch.cat([level(features) for level in self.levels], 1)


torch.manual_seed(0)
vgg = nn.Sequential(
    nn.Conv2d(3, 16, 3), nn.MaxPool2d(2), nn.AdaptiveAvgPool2d(7), nn.Flatten(), nn.Linear(784, 10)
)
for name, model in (("VGG head", vgg.eval()), ("PSP head", PyramidHead().eval())):
    assert "adaptive_avg_pool2d" in models.export(model, "raw")
    run = models.compile_route("torch", model, 32, dynamic=True)
    models.require_agreement(name, model, run, [*models.SIZES, (67, 300), (8, 6)])
