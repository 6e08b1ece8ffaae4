//===- LowerToLLVM.cpp - From tensors to the LLVM dialect -----------------===//
//
// The passes are named in text, so that the library links none of them. A host
// must have their dialects' interfaces registered in any case.
//
//===----------------------------------------------------------------------===//

#include "Pipelines/LowerToLLVM.h"
#include "Support/Target.h"
#include "TosaPool/Pipelines.h"
#include "llvm/ADT/StringExtras.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

static constexpr StringLiteral kToLinalg =
    "pool-check-lowerable,func.func(tosa-optional-decompositions,tosa-to-scf,"
    "tosa-to-linalg-named,tosa-to-linalg,"
    "tosa-to-arith{include-apply-rescale=true},tosa-to-tensor),"
    "strip-func-quant-types,canonicalize,pool-prepare-module,canonicalize,cse";

/// Without identity layouts, an argument's strides would be unknown.
static constexpr StringLiteral kToBuffers =
    "pool-check-lowerable{bufferizes-next},pool-place-tensors,"
    "one-shot-bufferize{bufferize-function-boundaries "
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
    "target-type=f32},pool-expand-fp8,expand-strided-metadata,lower-affine";

LogicalResult
pool::buildLowerToLLVMPipeline(OpPassManager &manager,
                               const LLVMPipelineOptions &options) {
  if (!findFault(options).empty())
    return failure();
  registerPipelines();
  bool isNarrow = options.indexBits == 32;
  bool takesPointers = options.bareMetal || options.plainPointers;
  // With no target, code for firmware might be compiled for a Cortex-M55, and
  // 32-bit code for a CPU with no floats.
  bool hasExactFloats = !isNarrow,
       mayVectorize = !isNarrow && !options.bareMetal,
       isSmall = options.bareMetal, hasWordLanes = false;
  Reason why;
  if (FailureOr<Target> target = Target::find(why, options.target);
      succeeded(target)) {
    mayVectorize = hasExactFloats = target->lanes.floatBits == 64;
    isSmall =
        target->budgets.instructions < std::numeric_limits<int64_t>::max();
    hasWordLanes =
        target->registers.bits == 0 && target->registers.vectorBits == 32;
  }
  SmallVector<std::string> steps;
  auto addIf = [&](bool condition, const Twine &step) {
    if (condition)
      steps.push_back(step.str());
  };
  auto add = [&](const Twine &step) { addIf(true, step); };

  add(kToLinalg);
  addIf(takesPointers, "inline,symbol-dce,pool-prepare-bare-metal");
  add(kToBuffers);
  addIf(takesPointers, "pool-take-pointers,canonicalize,pool-expand-copies");
  add(llvm::formatv("pool-check-overlap{{index-bits={0}}", options.indexBits));
  addIf(!options.bareMetal, "pool-free-early,buffer-deallocation-pipeline,"
                            "convert-bufferization-to-memref,"
                            "pool-expand-copies,pool-check-descriptors");
  addIf(options.openmp,
        "pool-lower-asserts,scf-forall-to-parallel,convert-scf-to-openmp,"
        "canonicalize,pool-inline-scopes");
  add(kToLoops);
  addIf(options.bareMetal,
        llvm::formatv("pool-use-stack{{bytes={0}}", options.stackBytes));
  add(kToArith);
  addIf(options.bareMetal,
        llvm::formatv("pool-expand-math{{root-bits={0} allow-library={1}}",
                      options.rootBits.value_or(isNarrow ? 0 : 64),
                      options.allowLibm));
  add(llvm::formatv("pool-keep-float-max{{intrinsics={0}}", hasExactFloats));
  add("func.func(arith-expand{include-bf16=true})");
  addIf(isNarrow, "pool-narrow-indices");
  add(llvm::formatv("pool-lower-asserts{{trap={0}}", options.bareMetal));
  add("pool-keep-loops-rolled,pool-lower-branches");
  add(isNarrow ? "memref-expand,pool-state-32-bit-layout"
               : "convert-vector-to-llvm");
  add("convert-math-to-llvm,convert-math-to-libm");
  add(llvm::formatv("convert-to-llvm{{dynamic={0}}", isNarrow));
  add(llvm::formatv("pool-limit-optimizer{{vectorize={0} small={1}}",
                    mayVectorize, isSmall));
  add("reconcile-unrealized-casts,pool-move-bf16-as-bits");
  addIf(hasWordLanes, "pool-use-word-lanes");
  add("pool-verify-lowered");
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
  Reason why;
  if (!options.target.empty())
    (void)Target::find(why, options.target);
  return why.str();
}
