//===- Registration.cpp - The pipelines' textual names and options --------===//

#include "Pipelines/LowerToLLVM.h"
#include "TosaPool/Pipelines.h"
#include "TosaPool/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

using namespace mlir;
using namespace mlir::pool;

using llvm::cl::desc;
using mlir::detail::PassOptions;

namespace {

#define GEN_PASS_REGISTRATION
#include "TosaPool/Conversion/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "TosaPool/Transforms/Passes.h.inc"

/// What a pipeline from a source takes besides the options of its passes.
struct OwnOptions : PassPipelineOptions<OwnOptions> {
  Option<bool> fuse{*this, "fuse", desc("Run pool-fuse")};
  Option<bool> skipUnsupported{
      *this, "skip-unsupported",
      desc("Leave a valid pool that cannot be lowered")};
};

struct LLVMOptions : PassPipelineOptions<LLVMOptions> {
  Option<bool> openmp{*this, "openmp", desc("Run each scf.forall on threads")};
  Option<unsigned> indexBits{*this, "index-bits",
                             desc("The width of sizes and offsets: 64 or 32"),
                             llvm::cl::init(LLVMPipelineOptions().indexBits)};
  Option<bool> bareMetal{
      *this, "bare-metal",
      desc("Take plain pointers, and use no heap and no library")};
  Option<int64_t> stackBytes{
      *this, "stack-bytes",
      desc("With bare-metal, the room for a function's buffers and scratch"),
      llvm::cl::init(LLVMPipelineOptions().stackBytes)};
  Option<std::string> target{
      *this, "target",
      desc("The CPU, whose own instructions may then be used")};
};

} // namespace

using ErrorFn = function_ref<LogicalResult(const Twine &)>;

/// Gives `option`, as in `parallel=true`, to each of `passes`
/// that has it.
static LogicalResult
forwardOption(StringRef option,
              llvm::iterator_range<OpPassManager::pass_iterator> passes,
              ErrorFn onError) {
  bool isTaken = false;
  for (Pass &pass : passes)
    isTaken |= succeeded(pass.initializeOptions(
        option, [](const Twine &) { return failure(); }));
  return isTaken ? success()
                 : onError("no pass of the pipeline takes '" + option + "'");
}

/// Registers `<name>-pool-to-<backEnd>`, which `build` adds with default
/// options.
template <typename Build>
static void registerPipeline(Source source, StringRef name, StringRef backEnd,
                             Build build) {
  registerPassPipeline(
      (name + "-pool-to-" + backEnd).str(),
      ("Lower " + name + " pooling, with the options of convert-pool-to-" +
       backEnd + " and these")
          .str(),
      [=](OpPassManager &manager, StringRef text, ErrorFn onError) {
        SmallVector<StringRef> options;
        llvm::SplitString(text, options);
        OwnOptions own;
        llvm::erase_if(options, [&](StringRef option) {
          return succeeded(own.parseFromString(option, llvm::nulls()));
        });
        std::optional<bool> fuse =
            own.fuse.hasValue() ? std::optional<bool>(own.fuse) : std::nullopt;
        size_t first = manager.size();
        build(manager, {source, fuse, own.skipUnsupported}, {});
        return success(llvm::all_of(options, [&](StringRef option) {
          return succeeded(forwardOption(
              option, llvm::drop_begin(manager.getPasses(), first), onError));
        }));
      },
      [](function_ref<void(const PassOptions &)> visit) {
        visit(OwnOptions());
      });
}

static void registerSource(Source source, StringRef name) {
  // From linalg, named ops are there already.
  if (source != Source::Linalg)
    registerPipeline(source, name, "linalg", buildPoolToLinalgPipeline);
  registerPipeline(source, name, "vector", buildPoolToVectorPipeline);
}

/// `PassPipelineRegistration` has no way for a builder to fail.
static void registerLowerToLLVM() {
  registerPassPipeline(
      "pool-lower-to-llvm", "Lower what is left of a model to the LLVM dialect",
      [](OpPassManager &manager, StringRef text, ErrorFn onError) {
        LLVMOptions options;
        if (failed(options.parseFromString(text)))
          return failure();
        LLVMPipelineOptions parsed = {options.openmp, options.indexBits,
                                      options.bareMetal, options.stackBytes,
                                      options.target};
        if (std::string fault = findFault(parsed); !fault.empty())
          return onError(fault);
        if (failed(buildLowerToLLVMPipeline(manager, parsed)))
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
    registerSource(Source::Stablehlo, "stablehlo");
    registerSource(Source::Linalg, "linalg");
    registerLowerToLLVM();
  });
}
