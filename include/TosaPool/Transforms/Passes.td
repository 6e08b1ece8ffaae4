//===- Passes.td - Passes that are no conversion -----------*- tablegen -*-===//

#ifndef TOSAPOOL_TRANSFORMS_PASSES_TD
#define TOSAPOOL_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def PoolFuse : Pass<"pool-fuse"> {
  let summary = "Fold into each pool what an exporter put around it";
  let description = [{
    Takes in elementwise ops before and after a pool, transposes between the two
    layouts, padding with the identity, a slice of what flooring would drop, the
    division after a sum, and a concat of its result, whether in `tosa` or in
    `tensor` and `linalg`. Sums and maxima over the spatial axes become global
    pools. Pool ops are canonicalized too. What cannot be proved equal stays as
    it is.
  }];
  let dependentDialects = [
    "::mlir::linalg::LinalgDialect", "::mlir::pool::PoolDialect",
    "::mlir::math::MathDialect", "::mlir::quant::QuantDialect"
  ];
  let options = [
    Option<"explain", "explain", "bool", "false",
           "Remark on each pool: what was fused into it, and what was not">
  ];
}

def PoolFoldReshapes : Pass<"pool-fold-reshapes"> {
  let summary = "See that a buffer which was flattened and reshaped is the same";
  let description = [{
    A step of `pool-lower-to-llvm`. A kernel writes its destination through a
    flat view. With several dynamic sizes, the way back is a `memref.reshape`,
    which allocates its shape and hides that the copy after it does nothing.
  }];
}

def PoolExpandCopies : Pass<"pool-expand-copies"> {
  let summary = "Turn strided copies into linalg.copy";
  let description = [{
    A step of `pool-lower-to-llvm`. A `memref.copy` that is not contiguous, as
    that of a `tensor.pad` is, would call the runtime's `memrefCopy`, which
    copies one element at a time.
  }];
  let dependentDialects = ["::mlir::linalg::LinalgDialect"];
}

def PoolExpandFP8 : Pass<"pool-expand-fp8"> {
  let summary = "Turn conversions of 8-bit floats into integer arithmetic";
  let description = [{
    A step of `pool-lower-to-llvm`, for `f8E4M3FN` and `f8E5M2`. MLIR 22's
    `convert-arith-to-apfloat` would also turn every `f32` op into a library
    call, and MLIR 21 has no such pass.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def PoolCheckDescriptors : Pass<"pool-check-descriptors", "::mlir::ModuleOp"> {
  let summary = "Check that the buffers passed through the C interface are dense";
  let description = [{
    A step of `pool-lower-to-llvm`. Code for an identity layout ignores the
    offset and the strides of a descriptor, so it would misread a crop. The
    stride of an axis of size 1 is free, as is everything of an empty buffer.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect"
  ];
}

def PoolLowerAsserts : Pass<"pool-lower-asserts", "::mlir::ModuleOp"> {
  let summary = "Have a failed cf.assert write its message to standard error";
  let description = [{
    A step of `pool-lower-to-llvm`. The stock lowering prints to standard output
    and aborts, which loses the message where that is buffered.
  }];
  let dependentDialects = [
    "::mlir::LLVM::LLVMDialect", "::mlir::scf::SCFDialect"
  ];
}

def PoolVerifyLowered : Pass<"pool-verify-lowered", "::mlir::ModuleOp"> {
  let summary = "Fail on any op outside the LLVM and OpenMP dialects";
  let description = "The last step of `pool-lower-to-llvm`.";
}

#endif // TOSAPOOL_TRANSFORMS_PASSES_TD
