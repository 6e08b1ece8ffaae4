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
    `tensor` and `linalg`. Sums and maxima over the spatial axes, or over
    parts that a reshape splits off them, become pools. Pool ops are canonicalized too. What cannot be proved equal stays as
    it is.
  }];
  let dependentDialects = [
    "::mlir::linalg::LinalgDialect", "::mlir::pool::PoolDialect",
    "::mlir::math::MathDialect", "::mlir::quant::QuantDialect"
  ];
  let options = [
    Option<"explain", "explain", "bool", "false",
           "Remark on each op that is fused into a pool, or is left beside one">
  ];
}

def PoolCheckLowerable : Pass<"pool-check-lowerable", "::mlir::ModuleOp"> {
  let summary = "Name each op that pool-lower-to-llvm cannot take";
  let description = [{
    A step of `pool-lower-to-llvm`, which runs it first, and again before
    bufferization. The error for a pool names the pipelines that read it.
  }];
  let options = [
    Option<"bufferizesNext", "bufferizes-next", "bool", "false",
           "Also refuse an op on tensors that cannot be bufferized">
  ];
}

def PoolPrepareModule : Pass<"pool-prepare-module", "::mlir::ModuleOp"> {
  let summary = "Leave in a module only what bufferization and LLVM understand";
  let description = [{
    A step of `pool-lower-to-llvm`, once no TOSA op is left. It removes
    `tosa.target_env`, and makes every integer signless, so that a cast between
    `ui8` and `i8` tensors costs nothing. It also notes which arguments are taken
    not to overlap, for `pool-check-overlap`.
  }];
}

def PoolPlaceTensors : Pass<"pool-place-tensors", "::mlir::ModuleOp"> {
  let summary = "Decide which tensors may share a buffer";
  let description = [{
    The last step of `pool-lower-to-llvm` before bufferization. As
    `eliminate-empty-tensors` does, it has an op write straight to where its
    result is stored, but not if an op in between could notice. It also keeps
    the sets of tensors that may share a buffer small, since bufferization takes
    time that grows with their cube.
  }];
  let dependentDialects = [
    "::mlir::bufferization::BufferizationDialect", "::mlir::memref::MemRefDialect"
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
    call, and MLIR 21 has no such pass. It also makes sure that each conversion
    to an 8-bit float or to `bf16` rounds exactly once.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::math::MathDialect"];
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
  let summary = "Lower arith.maximumf and minimumf as they are defined";
  let description = [{
    A step of `pool-lower-to-llvm`. `arith-expand` would take -0 and +0 for
    equal. LLVM's intrinsic is often one instruction, but a CPU with no floats
    would call a library for it. Without it they are comparisons and bit ops.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect"];
  let options = [
    Option<"intrinsics", "intrinsics", "bool", "true", "Use the intrinsic">
  ];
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

def PoolCheckOverlap : Pass<"pool-check-overlap", "::mlir::ModuleOp"> {
  let summary = "Check that a buffer which is written overlaps no other argument";
  let description = [{
    A step of `pool-lower-to-llvm`. Bufferization assumes that of tensors and of
    `restrict` buffers, and a caller who passed one pointer twice would get
    wrong values.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect"
  ];
  let options = [
    Option<"indexBits", "index-bits", "unsigned", "64", "The width of an address">
  ];
}

def PoolFreeEarly : Pass<"pool-free-early"> {
  let summary = "Free each buffer that does not escape right after its last use";
  let description = [{
    A step of `pool-lower-to-llvm`. The stock deallocation would keep all of them
    to the end of their block, and compare each with every other.
  }];
}

def PoolLowerBranches : Pass<"pool-lower-branches"> {
  let summary = "Do what convert-scf-to-cf does, from the last op to the first";
  let description = [{
    A step of `pool-lower-to-llvm`. Lowering a loop moves the rest of its block,
    which in the stock order takes time that grows with the square of the program.
  }];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect"];
}

def PoolInlineScopes : Pass<"pool-inline-scopes"> {
  let summary = "Replace each memref.alloca_scope by its body";
  let description = [{
    A step of `pool-lower-to-llvm{openmp}`. The body of each parallel loop is in
    such a scope, which cannot hold the blocks that a branch becomes.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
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
  let summary = "Prepare each function to take plain pointers";
  let description = [{
    A step of `pool-lower-to-llvm{bare-metal}`, before bufferization. It checks
    the signatures and the calls, and makes the arguments read-only. For a
    function `f` with dynamic sizes it adds `f_sizes`, which computes those of
    the results.
  }];
  let dependentDialects = ["::mlir::memref::MemRefDialect"];
}

def PoolTakePointers : Pass<"pool-take-pointers", "::mlir::ModuleOp"> {
  let summary = "Pass each buffer as a pointer and its dynamic sizes";
  let description = [{
    A step of `pool-lower-to-llvm{bare-metal}`. The results become the last
    arguments, except that a lone scalar is still returned.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::memref::MemRefDialect"
  ];
}

def PoolUseStack : Pass<"pool-use-stack", "::mlir::ModuleOp"> {
  let summary = "Put each function's buffers in one block on the stack";
  let description = [{
    A step of `pool-lower-to-llvm{bare-metal}`. Buffers that are never live at
    once share memory.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect"
  ];
  let options = [
    Option<"bytes", "bytes", "int64_t", "0", "The most bytes of a function's buffers">
  ];
}

def PoolExpandMath : Pass<"pool-expand-math", "::mlir::ModuleOp"> {
  let summary = "Spell roundings, remainders and roots without the C library";
  let description = [{
    A step of `pool-lower-to-llvm{bare-metal}`. Those are all that a pool, a cast
    or a quantization needs. Any other function of the library is an error.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::math::MathDialect",
    "::mlir::scf::SCFDialect", "::mlir::vector::VectorDialect"
  ];
  let options = [
    Option<"rootBits", "root-bits", "unsigned", "0",
           "The widest float whose square root is an instruction">,
    Option<"allowLibrary", "allow-library", "bool", "false",
           "Leave the other functions to the library">
  ];
}

def PoolMoveBF16AsBits : Pass<"pool-move-bf16-as-bits", "::mlir::ModuleOp"> {
  let summary = "Make i16 of each bf16 that is only moved";
  let description = [{
    A step of `pool-lower-to-llvm`. LLVM may keep such a value in an `f32`
    register, and round it back with a function that libgcc 12 does not have.
  }];
}

def PoolLimitOptimizer : Pass<"pool-limit-optimizer", "::mlir::ModuleOp"> {
  let summary = "State in each function what LLVM may not do to it";
  let description = [{
    A step of `pool-lower-to-llvm`. For a Cortex-M55, LLVM 22's own vectorizers
    flush subnormals, lose NaNs and make gathers that fault.
  }];
  let options = [
    Option<"vectorize", "vectorize", "bool", "true", "Let LLVM make vectors of scalar code">,
    Option<"small", "small", "bool", "false", "Keep LLVM from making the code larger">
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

def PoolState32BitLayout : Pass<"pool-state-32-bit-layout", "::mlir::ModuleOp"> {
  let summary = "Give the module a data layout with an index of 32 bits";
  let description = [{
    A step of `pool-lower-to-llvm{index-bits=32}`. `convert-vector-to-llvm` would
    ignore that layout, so this also lowers the vector ops that
    `convert-to-llvm` does not take.
  }];
  let dependentDialects = ["::mlir::DLTIDialect"];
}

def PoolUseWordLanes : Pass<"pool-use-word-lanes", "::mlir::ModuleOp"> {
  let summary = "Map short vectors to the instructions of Arm's DSP extension";
  let description = [{
    A step of `pool-lower-to-llvm{target=dsp}`. Those instructions take four bytes
    or two halves in a word, and LLVM reaches none of them from its own vectors.
  }];
}

def PoolVerifyLowered : Pass<"pool-verify-lowered", "::mlir::ModuleOp"> {
  let summary = "Fail on any op outside the LLVM and OpenMP dialects";
  let description = "The last step of `pool-lower-to-llvm`.";
}

#endif // TOSAPOOL_TRANSFORMS_PASSES_TD
