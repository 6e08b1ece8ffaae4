//===- LowerToLLVM.cpp - From tensors to the LLVM dialect -----------------===//
//
// The passes are named in text, so that the library links none of them. A host
// must have their dialects' interfaces registered in any case.
//
//===----------------------------------------------------------------------===//

#include "TosaPool/Pipelines.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

/// Without identity layouts, an argument's strides would be unknown.
static constexpr StringLiteral kToBuffers =
    "func.func(tosa-optional-decompositions,tosa-to-scf,"
    "tosa-to-linalg-named,tosa-to-linalg,"
    "tosa-to-arith{include-apply-rescale=true},tosa-to-tensor),"
    "strip-func-quant-types,canonicalize,cse,eliminate-empty-tensors,"
    "one-shot-bufferize{bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map},"
    "canonicalize,cse,pool-fold-reshapes,canonicalize,cse,canonicalize,pool-"
    "expand-copies,"
    "buffer-deallocation-pipeline,convert-bufferization-to-memref,"
    "pool-check-descriptors,pool-lower-asserts,";

static constexpr StringLiteral kToOpenMP =
    "scf-forall-to-parallel,convert-scf-to-openmp,canonicalize,";

/// CPUs that round to `bf16` in hardware flush subnormals, so integer ops do
/// it.
static constexpr StringLiteral kToLLVM =
    "func.func(convert-linalg-to-loops,canonicalize,convert-vector-to-scf),"
#if LLVM_VERSION_MAJOR >= 22
    "math-expand-ops{ops=clampf},"
#endif
    "convert-math-to-funcs,"
    "math-extend-to-supported-types{extra-types=f16},"
    "arith-emulate-unsupported-floats{source-types=f8E4M3FN,f8E5M2,bf16 "
    "target-type=f32},pool-expand-fp8,"
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "func.func(arith-expand{include-bf16=true}),convert-vector-to-llvm,"
    "convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,"
    "reconcile-unrealized-casts,pool-verify-lowered";

LogicalResult pool::buildLowerToLLVMPipeline(OpPassManager &manager,
                                             bool openmp) {
  registerPipelines();
  return parsePassPipeline(
      (kToBuffers + (openmp ? kToOpenMP : StringLiteral("")) + kToLLVM).str(),
      manager);
}
