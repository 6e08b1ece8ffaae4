//===- Passes.td - Conversions to and from pool ops --------*- tablegen -*-===//

#ifndef TOSAPOOL_CONVERSION_PASSES_TD
#define TOSAPOOL_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

class Pool_FrontEndPass<string name, list<string> moreDialects = []>
    : Pass<name> {
  let dependentDialects = [
    "::mlir::linalg::LinalgDialect", "::mlir::pool::PoolDialect",
    "::mlir::tensor::TensorDialect"
  ] # moreDialects;
  Option explainOption = Option<"explain", "explain", "bool", "false",
    "Remark on each pool that this pass leaves as it is">;
  Option pointsToOthersOption = Option<
    "pointsToOthers", "point-to-others", "bool", "false",
    "Remark on each pool of another source, and name the pipelines that read it">;
  let options = [
    Option<"skipUnsupported", "skip-unsupported", "bool", "false",
           "Leave a valid pool that cannot be lowered, with a remark">,
    explainOption, pointsToOthersOption
  ];
}

def ConvertTosaToPool : Pool_FrontEndPass<"convert-tosa-to-pool", [
    "::mlir::math::MathDialect", "::mlir::quant::QuantDialect"]> {
  let summary = "Translate TOSA's pooling ops to the pool dialect";
  let description = [{
    Rewrites `tosa.max_pool2d`, `tosa.avg_pool2d` and their `_adaptive` forms
    from TOSA 1.1, and erases the constants and shape ops that only they used.
    It also reads TFLite's max, average and L2 pools, by name.
    Unranked, unsigned and quantized tensors are cast at the edges, so no other
    op and no signature changes.
  }];
}

def ConvertOnnxToPool : Pool_FrontEndPass<"convert-onnx-to-pool"> {
  let summary = "Translate onnx-mlir's pooling ops to the pool dialect";
  let description = [{
    Verifies and rewrites `onnx.MaxPoolSingleOut`, `onnx.MaxPool`,
    `onnx.AveragePool`, `onnx.LpPool`, the three global pools and the reductions
    that stand for them, and `onnx.MaxUnpool`. They are found by name,
    so they can be read under `--allow-unregistered-dialect`.
  }];
}

def ConvertTorchToPool : Pool_FrontEndPass<"convert-torch-to-pool"> {
  let summary = "Translate torch-mlir's pooling ops to the pool dialect";
  let description = [{
    Verifies and rewrites the `torch.aten` pools and unpools, and
    any `torch.operator` that names an ONNX pool. They are found by name, so
    their generic form can be read under `--allow-unregistered-dialect`. Values
    cross through `torch_c.to_builtin_tensor` and `torch_c.from_builtin_tensor`.
  }];
}

def ConvertStablehloToPool : Pool_FrontEndPass<"convert-stablehlo-to-pool"> {
  let summary = "Translate StableHLO's reduce_window to the pool dialect";
  let description = [{
    Verifies and rewrites a `stablehlo.reduce_window` whose body is a maximum, a
    minimum or an add, with the division that makes a sum an average. Any other
    stays, with a remark that gives the reason. The ops are found by name, so
    their generic form can be read under `--allow-unregistered-dialect`.
  }];
}

def ConvertLinalgToPool : Pool_FrontEndPass<"convert-linalg-to-pool", [
    "::mlir::quant::QuantDialect"]> {
  let summary = "Raise linalg's pooling ops to the pool dialect";
  let description = [{
    Rewrites the max, min and sum `linalg.pooling_*` ops on tensors, and a
    `linalg.generic` of the same form, with the init and the pad before them and
    the division after. Any other op stays as it is.
  }];
  let options = [explainOption, pointsToOthersOption];
}

class Pool_BackEndPass<string name, list<string> moreDialects>
    : Pass<name> {
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::math::MathDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"
  ] # moreDialects;
  Option runtimeChecksOption = Option<
    "runtimeChecks", "runtime-checks", "::mlir::pool::RuntimeChecks",
    "::mlir::pool::RuntimeChecks::On",
    "Assertions on dynamic sizes: on (the default), off or strict",
    "::mlir::pool::detail::getRuntimeChecksValues()">;
  Option explainOption = Option<"explain", "explain", "bool", "false",
    "Remark on each pool: what was fused into it, and the plan for it">;
}

def ConvertPoolToLinalg : Pool_BackEndPass<"convert-pool-to-linalg", [
    "::mlir::linalg::LinalgDialect"]> {
  let summary = "Lower pool ops to linalg's named pooling ops";
  let description = [{
    Each pool becomes a `linalg.pooling_*` op, with a `tensor.pad` before it if
    there is padding, and an elementwise op on either side where one is needed.
    A wide window becomes a short chain of such ops.
    What no named op can express, or can do cheaply, becomes a `linalg.generic`
    in which each output loops over its own taps.
  }];
  let options = [
    runtimeChecksOption,
    Option<"separable", "separable", "bool", "true",
           "Split a wide window into a chain of named ops, where that pays">,
    explainOption
  ];
}

def ConvertPoolToVector : Pool_BackEndPass<"convert-pool-to-vector", [
    "::mlir::bufferization::BufferizationDialect",
    "::mlir::vector::VectorDialect"]> {
  let summary = "Lower pool ops to vector kernels for CPUs";
  let description = [{
    Each pool becomes `scf` loops over `vector` ops on tensors. A pool of 8-bit
    floats or a truncating average stays as it is, with a remark that says so;
    run `convert-pool-to-linalg` afterwards.
  }];
  let options = [
    runtimeChecksOption,
    Option<"parallel", "parallel", "bool", "false",
           "Spread images, rows and channels over an scf.forall">,
    Option<"vectorBits", "vector-bits", "unsigned", "0",
           "Vector width instead of the target's: a power of two from 64 to 2048">,
    explainOption,
    Option<"trace", "trace", "bool", "false",
           "Have each kernel print its name on a line of its own when it runs">,
    Option<"target", "target", "std::string", [{"portable"}],
           "The CPU to plan for: portable (the default), avx2, avx512, neon, rvv, helium, dsp or scalar">,
    Option<"scratchBytes", "scratch-bytes", "int64_t", "-1",
           "The most scratch that a kernel may take, instead of the target's limit">,
    Option<"kernel", "kernel", "std::string", [{""}],
           "The kernel to take wherever it applies, for measuring the planner">
  ];
}

#endif // TOSAPOOL_CONVERSION_PASSES_TD
