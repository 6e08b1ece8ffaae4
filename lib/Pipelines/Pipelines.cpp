//===- Pipelines.cpp - TosaPool's pass pipelines --------------------------===//

#include "TosaPool/Pipelines.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

using namespace mlir;
using namespace mlir::pool;

llvm::cl::ValuesClass pool::detail::getRuntimeChecksValues() {
  return llvm::cl::values(
      clEnumValN(RuntimeChecks::On, "on",
                 "The window fits and stated result sizes are right"),
      clEnumValN(RuntimeChecks::Off, "off", "No assertions"),
      clEnumValN(RuntimeChecks::Strict, "strict",
                 "Also TOSA's rule that the stride leaves no remainder"));
}

void pool::buildTosaPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options) {
  manager.addPass(createConvertTosaToPool());
  manager.addPass(createConvertPoolToLinalg(options));
}

void pool::buildTosaPoolToVectorPipeline(
    OpPassManager &manager, const ConvertPoolToVectorOptions &options) {
  manager.addPass(createConvertTosaToPool());
  manager.addPass(createConvertPoolToVector(options));
  manager.addPass(createConvertPoolToLinalg({options.runtimeChecks}));
}

void pool::buildOnnxPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options) {
  manager.addPass(createConvertOnnxToPool());
  manager.addPass(createConvertPoolToLinalg(options));
}

void pool::buildTorchPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options) {
  manager.addPass(createConvertTorchToPool());
  manager.addPass(createConvertPoolToLinalg(options));
}

namespace {

#define GEN_PASS_REGISTRATION
#include "TosaPool/Conversion/Passes.h.inc"

const ConvertPoolToVectorOptions kDefaultOptions;

using mlir::detail::PassOptions;

struct RuntimeChecksOption : PassOptions::Option<RuntimeChecks> {
  explicit RuntimeChecksOption(PassOptions &parent)
      : Option(parent, "runtime-checks",
               llvm::cl::desc("Assertions on dynamic sizes"),
               llvm::cl::init(kDefaultOptions.runtimeChecks),
               pool::detail::getRuntimeChecksValues()) {}
};

struct LinalgOptions : PassPipelineOptions<LinalgOptions> {
  RuntimeChecksOption runtimeChecks{*this};
};

struct VectorOptions : PassPipelineOptions<VectorOptions> {
  RuntimeChecksOption runtimeChecks{*this};
  Option<bool> parallel{*this, "parallel",
                        llvm::cl::desc("Spread the work over an scf.forall"),
                        llvm::cl::init(kDefaultOptions.parallel)};
  Option<unsigned> vectorBits{*this, "vector-bits",
                              llvm::cl::desc("Vector width"),
                              llvm::cl::init(kDefaultOptions.vectorBits)};
};

} // namespace

static void registerLinalgPipeline(
    StringRef name, StringRef description,
    void (*build)(OpPassManager &, const ConvertPoolToLinalgOptions &)) {
  const PassPipelineRegistration<LinalgOptions> registration(
      name, description,
      [build](OpPassManager &manager, const LinalgOptions &options) {
        build(manager, {options.runtimeChecks});
      });
}

void pool::registerPipelines() {
  static std::once_flag once;
  std::call_once(once, [] {
    registerPoolPasses();
    registerLinalgPipeline("tosa-pool-to-linalg",
                           "Lower TOSA pooling to linalg's named ops",
                           buildTosaPoolToLinalgPipeline);
    registerLinalgPipeline("onnx-pool-to-linalg",
                           "Lower ONNX pooling to linalg's named ops",
                           buildOnnxPoolToLinalgPipeline);
    registerLinalgPipeline("torch-pool-to-linalg",
                           "Lower Torch pooling to linalg's named ops",
                           buildTorchPoolToLinalgPipeline);
    const PassPipelineRegistration<VectorOptions> registration(
        "tosa-pool-to-vector", "Lower TOSA pooling to vector kernels for CPUs",
        [](OpPassManager &manager, const VectorOptions &options) {
          buildTosaPoolToVectorPipeline(
              manager,
              {options.runtimeChecks, options.parallel, options.vectorBits});
        });
  });
}
