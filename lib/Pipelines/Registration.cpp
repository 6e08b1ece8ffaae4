//===- Registration.cpp - The pipelines' textual names and options --------===//

#include "TosaPool/Pipelines.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

using namespace mlir;
using namespace mlir::pool;

using llvm::cl::desc;
using llvm::cl::init;
using mlir::detail::PassOptions;

namespace {

#define GEN_PASS_REGISTRATION
#include "TosaPool/Conversion/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "TosaPool/Transforms/Passes.h.inc"

/// The options of every pipeline from a source.
template <typename Derived, typename BackEndOptions>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): MLIR constructs it.
struct CommonOptions : PassPipelineOptions<Derived> {
  SourceOptions getSourceOptions(Source source) const {
    return {source, fuse.hasValue() ? std::optional<bool>(fuse) : std::nullopt,
            skipUnsupported};
  }

  BackEndOptions defaults;
  PassOptions::Option<RuntimeChecks> runtimeChecks{
      *this, "runtime-checks", desc("Assertions on dynamic sizes"),
      init(defaults.runtimeChecks), pool::detail::getRuntimeChecksValues()};
  PassOptions::Option<bool> fuse{*this, "fuse", desc("Run pool-fuse")};
  PassOptions::Option<bool> skipUnsupported{
      *this, "skip-unsupported",
      desc("Leave a valid pool that cannot be lowered")};
  PassOptions::Option<bool> explain{*this, "explain",
                                    desc("Remark on each pool")};
};

struct LinalgOptions
    : CommonOptions<LinalgOptions, ConvertPoolToLinalgOptions> {
  Option<bool> separable{*this, "separable",
                         desc("Use a named op for each axis where that pays"),
                         init(defaults.separable)};
};

struct VectorOptions
    : CommonOptions<VectorOptions, ConvertPoolToVectorOptions> {
  Option<bool> parallel{*this, "parallel",
                        desc("Spread the work over an scf.forall"),
                        init(defaults.parallel)};
  Option<unsigned> vectorBits{*this, "vector-bits", desc("Vector width"),
                              init(defaults.vectorBits)};
};

struct LLVMOptions : PassPipelineOptions<LLVMOptions> {
  Option<bool> openmp{*this, "openmp", desc("Run each scf.forall on threads")};
};

} // namespace

static void registerSource(Source source, StringRef name) {
  // From linalg, named ops are there already.
  if (source != Source::Linalg)
    const PassPipelineRegistration<LinalgOptions> toLinalg(
        (name + "-pool-to-linalg").str(),
        ("Lower " + name + " pooling to linalg's named ops").str(),
        [source](OpPassManager &manager, const LinalgOptions &options) {
          buildPoolToLinalgPipeline(
              manager, options.getSourceOptions(source),
              {options.runtimeChecks, options.separable, options.explain});
        });
  const PassPipelineRegistration<VectorOptions> toVector(
      (name + "-pool-to-vector").str(),
      ("Lower " + name + " pooling to vector kernels for CPUs").str(),
      [source](OpPassManager &manager, const VectorOptions &options) {
        buildPoolToVectorPipeline(manager, options.getSourceOptions(source),
                                  {options.runtimeChecks, options.parallel,
                                   options.vectorBits, options.explain});
      });
}

/// `PassPipelineRegistration` has no way for a builder to fail.
static void registerLowerToLLVM() {
  registerPassPipeline(
      "pool-lower-to-llvm", "Lower what is left of a model to the LLVM dialect",
      [](OpPassManager &manager, StringRef text,
         function_ref<LogicalResult(const Twine &)> onError) {
        LLVMOptions options;
        if (failed(options.parseFromString(text)))
          return failure();
        if (failed(buildLowerToLLVMPipeline(manager, options.openmp)))
          return onError(
              "pool-lower-to-llvm needs MLIR's own passes to be registered");
        return success();
      },
      [](function_ref<void(const PassOptions &)> visit) {
        visit(LLVMOptions());
      });
}

void pool::registerPipelines() {
  static std::once_flag once;
  std::call_once(once, [] {
    registerPoolPasses();
    registerPoolTransformsPasses();
    registerSource(Source::Tosa, "tosa");
    registerSource(Source::Onnx, "onnx");
    registerSource(Source::Torch, "torch");
    registerSource(Source::Linalg, "linalg");
    registerLowerToLLVM();
  });
}
