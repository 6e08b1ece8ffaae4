"""Exports a small CNN of dynamic image size.

usage: export_model.py raw|torch|tosa|linalg-on-tensors   prints it in that form
       export_model.py FILE.onnx                          writes it
"""

import sys
from pathlib import Path

import torch
from torch import nn
from torch_mlir import fx
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

ANY_SIZE = ({2: torch.export.Dim.DYNAMIC, 3: torch.export.Dim.DYNAMIC},)


def create_model() -> nn.Module:
    torch.manual_seed(0)
    return nn.Sequential(
        nn.Conv2d(3, 8, 3, padding=1),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(8, 20, 3, padding=1),
        nn.AvgPool2d(3, stride=1, padding=1, count_include_pad=False),
    ).eval()


def export(model: nn.Module, dialect: str, size: int = 32, dynamic: bool = True) -> str:
    # By default, an adaptive pool becomes gathers that suit only the example's size.
    decompositions = get_decomposition_table()
    if dialect == "raw":
        decompositions = {op: f for op, f in decompositions.items() if "pool" not in str(op)}
    module = fx.export_and_import(
        model,
        torch.zeros(1, 3, size, size),
        output_type=dialect,
        decomposition_table=decompositions,
        dynamic_shapes=ANY_SIZE if dynamic else None,
    )
    # Other releases of MLIR read the generic form.
    return str(module.operation.get_asm(print_generic_op_form=True))


def export_onnx(model: nn.Module, path: Path, size: int = 32, dynamic: bool = True) -> None:
    torch.onnx.export(
        model,
        (torch.zeros(1, 3, size, size),),
        path,
        dynamic_shapes=ANY_SIZE if dynamic else None,
        verbose=False,
    )


if __name__ == "__main__":
    if sys.argv[1].endswith(".onnx"):
        export_onnx(create_model(), Path(sys.argv[1]))
    else:
        print(export(create_model(), sys.argv[1]))
