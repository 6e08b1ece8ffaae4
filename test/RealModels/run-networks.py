"""Whole networks, with their pools on vector kernels, agree with PyTorch."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

import torch
from torchvision.models import resnet18, squeezenet1_1

from harness import models

torch.manual_seed(0)
for create in (squeezenet1_1, resnet18):
    model = create().eval()
    for route, dynamic in (("tosa", False), ("torch", True), ("onnx", True)):
        run = models.compile_route(route, model, 64, dynamic)
        sizes = [(64, 64), (71, 50)] if dynamic else [(64, 64)]
        models.require_agreement(f"{create.__name__} by {route}", model, run, sizes)
