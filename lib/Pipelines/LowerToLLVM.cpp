//===- LowerToLLVM.cpp - From tensors to the LLVM dialect -----------------===//
//
// The passes are named in text, so that the library links none of them. A host
// must have their dialects' interfaces registered in any case.
//
//===----------------------------------------------------------------------===//

#include "Pipelines/LowerToLLVM.h"
#include "TosaPool/Pipelines.h"
#include "llvm/ADT/StringExtras.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

static constexpr StringLiteral kToLinalg =
    "func.func(tosa-optional-decompositions,tosa-to-scf,"
    "tosa-to-linalg-named,tosa-to-linalg,"
    "tosa-to-arith{include-apply-rescale=true},tosa-to-tensor),"
    "strip-func-quant-types,canonicalize,cse";

/// Without identity layouts, an argument's strides would be unknown.
static constexpr StringLiteral kToBuffers =
    "eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map},canonicalize,cse,"
    "pool-fold-reshapes,canonicalize,cse,canonicalize,pool-expand-copies";

/// The loops no longer need the window operand of a named op, and so its
/// allocation goes.
static constexpr StringLiteral kToLoops =
    "func.func(convert-linalg-to-loops,canonicalize,convert-vector-to-scf)";

/// CPUs that round to `bf16` in hardware flush subnormals, so integer ops do
/// it.
static constexpr StringLiteral kToArith =
#if LLVM_VERSION_MAJOR >= 22
    "math-expand-ops{ops=clampf},"
#endif
    "convert-math-to-funcs,"
    "math-extend-to-supported-types{extra-types=f16},"
    "arith-emulate-unsupported-floats{source-types=f8E4M3FN,f8E5M2,bf16 "
    "target-type=f32},pool-expand-fp8,expand-strided-metadata,lower-affine,"
    "pool-keep-float-max,func.func(arith-expand{include-bf16=true})";

LogicalResult
pool::buildLowerToLLVMPipeline(OpPassManager &manager,
                               const LLVMPipelineOptions &options) {
  if (!findFault(options).empty())
    return failure();
  registerPipelines();
  bool isNarrow = options.indexBits == 32;
  SmallVector<StringRef> steps = {kToLinalg};
  std::string toStack =
      "pool-use-stack{bytes=" + std::to_string(options.stackBytes) + "}";
  if (options.bareMetal)
    steps.append({"inline,symbol-dce,pool-prepare-bare-metal", kToBuffers,
                  kToLoops, toStack});
  else
    steps.append({kToBuffers,
                  "buffer-deallocation-pipeline,convert-bufferization-to-"
                  "memref,pool-expand-copies,pool-check-descriptors"});
  if (options.openmp)
    steps.push_back("pool-lower-asserts,scf-forall-to-parallel,convert-scf-to-"
                    "openmp,canonicalize");
  if (!options.bareMetal)
    steps.push_back(kToLoops);
  steps.push_back(kToArith);
  if (isNarrow)
    steps.push_back("pool-narrow-indices");
  steps.push_back(options.bareMetal ? "pool-lower-asserts{trap}"
                                    : "pool-lower-asserts");
  steps.append({"pool-keep-loops-rolled,convert-scf-to-cf",
                isNarrow ? "" : "convert-vector-to-llvm",
                "convert-math-to-llvm,convert-math-to-libm",
                isNarrow ? "pool-convert-to-llvm32" : "convert-to-llvm",
                "reconcile-unrealized-casts,pool-verify-lowered"});
  llvm::erase(steps, "");
  return parsePassPipeline(llvm::join(steps, ","), manager);
}

LogicalResult pool::buildLowerToLLVMPipeline(OpPassManager &manager,
                                             bool openmp) {
  return buildLowerToLLVMPipeline(manager, LLVMPipelineOptions{openmp});
}

std::string pool::findFault(const LLVMPipelineOptions &options) {
  if (options.indexBits != 32 && options.indexBits != 64)
    return "index-bits is " + std::to_string(options.indexBits) +
           ", but must be 32 or 64";
  if (options.openmp && (options.bareMetal || options.indexBits == 32))
    return "openmp goes with neither bare-metal nor index-bits=32";
  return "";
}
