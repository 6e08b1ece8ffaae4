"""Prints a small CNN of dynamic image size, in torch-mlir's Torch dialect."""

import torch
from torch import nn
from torch_mlir import fx


def create_model() -> nn.Module:
    torch.manual_seed(0)
    return nn.Sequential(
        nn.Conv2d(3, 8, 3, padding=1),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(8, 20, 3, padding=1),
        nn.AvgPool2d(3, stride=1, padding=1, count_include_pad=False),
    ).eval()


def export(model: nn.Module, dialect: str) -> str:
    any_size = torch.export.Dim.DYNAMIC
    module = fx.export_and_import(
        model,
        torch.zeros(1, 3, 32, 32),
        output_type=dialect,
        dynamic_shapes=({2: any_size, 3: any_size},),
    )
    return str(module)


if __name__ == "__main__":
    print(export(create_model(), "torch"))
