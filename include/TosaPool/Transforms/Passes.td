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

def PoolKeepLoopsRolled : Pass<"pool-keep-loops-rolled"> {
  let summary = "Keep LLVM from unrolling vector loops of unknown length";
  let description = [{
    A step of `pool-lower-to-llvm`. The loops of a kernel are often short, and
    each step is long, so the prologue of an unrolled one costs more than it
    saves. A loop that has an annotation of its own keeps it.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
}

def PoolKeepFloatMax : Pass<"pool-keep-float-max"> {
  let summary = "Turn arith.maximumf and minimumf on vectors into intrinsics";
  let description = [{
    A step of `pool-lower-to-llvm`. `arith-expand` would make comparisons and
    selects of them, where one instruction often does.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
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
  let options = [
    Option<"trap", "trap", "bool", "false", "Trap instead, with no message">
  ];
}

def PoolPrepareBareMetal : Pass<"pool-prepare-bare-metal", "::mlir::ModuleOp"> {
  let summary = "Check that each function can do without a heap and a library";
  let description = [{
    A step of `pool-lower-to-llvm{bare-metal}`, before bufferization. It also
    makes the arguments read-only.
  }];
}

def PoolUseStack : Pass<"pool-use-stack", "::mlir::ModuleOp"> {
  let summary = "Take results as pointers, and put other buffers on the stack";
  let description = "A step of `pool-lower-to-llvm{bare-metal}`.";
  let dependentDialects = [
    "::mlir::LLVM::LLVMDialect", "::mlir::memref::MemRefDialect"
  ];
  let options = [
    Option<"bytes", "bytes", "int64_t", "0",
           "The most bytes of a function's buffers, besides the kernels' scratch">
  ];
}

def PoolNarrowIndices : Pass<"pool-narrow-indices", "::mlir::ModuleOp"> {
  let summary = "Make index arithmetic safe at 32 bits";
  let description = [{
    A step of `pool-lower-to-llvm{index-bits=32}`. Arithmetic that is not known
    to fit is done in `i64`. A size, or a bound of a loop, that does not fit is
    an error where it is static, and a failed check where it is dynamic.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect"
  ];
}

def PoolConvertToLLVM32 : Pass<"pool-convert-to-llvm32", "::mlir::ModuleOp"> {
  let summary = "Convert to the LLVM dialect, with an index of 32 bits";
  let description = [{
    A step of `pool-lower-to-llvm{index-bits=32}`. Neither `convert-to-llvm` nor
    `convert-vector-to-llvm` has an option for that.
  }];
}

def PoolVerifyLowered : Pass<"pool-verify-lowered", "::mlir::ModuleOp"> {
  let summary = "Fail on any op outside the LLVM and OpenMP dialects";
  let description = "The last step of `pool-lower-to-llvm`.";
}

#endif // TOSAPOOL_TRANSFORMS_PASSES_TD
