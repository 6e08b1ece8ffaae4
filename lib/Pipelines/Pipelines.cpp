//===- Pipelines.cpp - A front end and a back end -------------------------===//

#include "TosaPool/Pipelines.h"

#include "TosaPool/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::pool;

std::unique_ptr<Pass> pool::createFrontEnd(const SourceOptions &from,
                                           bool explain) {
  bool skips = from.skipUnsupported, points = from.pointsToOthers;
  switch (from.source) {
  case Source::Tosa:
    return createConvertTosaToPool({skips, explain, points});
  case Source::Onnx:
    return createConvertOnnxToPool({skips, explain, points});
  case Source::Torch:
    return createConvertTorchToPool({skips, explain, points});
  case Source::Stablehlo:
    return createConvertStablehloToPool({skips, explain, points});
  case Source::Linalg:
    return createConvertLinalgToPool({explain, points});
  }
  llvm_unreachable("unknown source");
}

void pool::buildPoolToLinalgPipeline(
    OpPassManager &manager, const SourceOptions &from,
    const ConvertPoolToLinalgOptions &options) {
  manager.addPass(createFrontEnd(from, options.explain));
  if (from.fuse.value_or(false))
    manager.addPass(createPoolFuse({options.explain}));
  manager.addPass(createConvertPoolToLinalg(options));
}

void pool::buildPoolToVectorPipeline(
    OpPassManager &manager, const SourceOptions &from,
    const ConvertPoolToVectorOptions &options) {
  manager.addPass(createFrontEnd(from, options.explain));
  if (from.fuse.value_or(true))
    manager.addPass(createPoolFuse({options.explain}));
  manager.addPass(createConvertPoolToVector(options));
  ConvertPoolToLinalgOptions rest;
  rest.runtimeChecks = options.runtimeChecks;
  rest.explain = options.explain;
  manager.addPass(createConvertPoolToLinalg(rest));
}

void pool::buildTosaPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options) {
  buildPoolToLinalgPipeline(manager, {Source::Tosa}, options);
}

void pool::buildTosaPoolToVectorPipeline(
    OpPassManager &manager, const ConvertPoolToVectorOptions &options) {
  buildPoolToVectorPipeline(manager, {Source::Tosa}, options);
}

void pool::buildOnnxPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options) {
  buildPoolToLinalgPipeline(manager, {Source::Onnx}, options);
}

void pool::buildTorchPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options) {
  buildPoolToLinalgPipeline(manager, {Source::Torch}, options);
}
