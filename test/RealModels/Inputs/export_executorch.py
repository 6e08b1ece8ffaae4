"""Quantizes a small CNN, and writes it as a .tosa file into the folder that is given."""

import sys

import torch
from executorch.backends.arm.quantizer import TOSAQuantizer, get_symmetric_quantization_config
from executorch.backends.arm.tosa.compile_spec import TosaCompileSpec
from executorch.backends.arm.tosa.partitioner import TOSAPartitioner
from executorch.exir import to_edge_transform_and_lower
from torch import nn
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

torch.manual_seed(0)
model = nn.Sequential(
    nn.Conv2d(3, 16, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(16, 8, 2), nn.AvgPool2d(2)
).eval()
example = (torch.randn(1, 3, 32, 32),)

spec = TosaCompileSpec("TOSA-1.0+INT")
spec.dump_intermediate_artifacts_to(sys.argv[1])
quantizer = TOSAQuantizer(spec)
quantizer.set_global(get_symmetric_quantization_config())
observed = prepare_pt2e(torch.export.export(model, example).module(), quantizer)
observed(*example)
quantized = torch.export.export(convert_pt2e(observed), example)
to_edge_transform_and_lower(quantized, partitioner=[TOSAPartitioner(spec)])
