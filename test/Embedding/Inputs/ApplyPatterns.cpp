//===- ApplyPatterns.cpp - Our patterns under MLIR's drivers --------------===//
//
// usage: ApplyPatterns walk|greedy|conversion linalg|vector FILE
//
// Applies every front end's patterns, then one back end's, and prints the IR.
//
//===----------------------------------------------------------------------===//

#include "TosaPool/Conversion/Passes.h"
#include "TosaPool/Dialect/Pool.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

static bool isPool(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name.contains_insensitive("pool") || name == "torch.operator";
}

static LogicalResult apply(StringRef driver, ModuleOp module,
                           const FrozenRewritePatternSet &patterns,
                           function_ref<bool(Operation *)> mustGo) {
  if (driver == "walk") {
    walkAndApplyPatterns(module, patterns);
    return success();
  }
  if (driver == "greedy")
    return applyPatternsGreedily(module, patterns);
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) { return !mustGo(op) || op->hasAttr("test.stays"); });
  return applyPartialConversion(module, target, patterns);
}

int main(int argc, char **argv) {
  if (argc != 4)
    return EXIT_FAILURE;
  DialectRegistry registry;
  registry.insert<func::FuncDialect, tosa::TosaDialect>();
  pool::createConvertTosaToPool()->getDependentDialects(registry);
  pool::createConvertPoolToVector()->getDependentDialects(registry);
  MLIRContext context(registry);
  context.loadAllAvailableDialects();
  context.allowUnregisteredDialects();

  RewritePatternSet frontEnds(&context), backEnd(&context);
  pool::populateTosaToPoolPatterns(frontEnds);
  pool::populateOnnxToPoolPatterns(frontEnds);
  pool::populateTorchToPoolPatterns(frontEnds);
  pool::populateLinalgToPoolPatterns(frontEnds);
  if (StringRef(argv[2]) == "vector")
    pool::populatePoolToVectorPatterns(backEnd);
  else
    pool::populatePoolToLinalgPatterns(backEnd);

  auto module = parseSourceFile<ModuleOp>(argv[3], &context);
  auto isSource = [](Operation *op) {
    return isPool(op) && !isa<pool::PoolOpInterface>(op);
  };
  if (!module ||
      failed(apply(argv[1], *module, std::move(frontEnds), isSource)) ||
      failed(apply(argv[1], *module, std::move(backEnd),
                   llvm::IsaPred<pool::PoolOpInterface>)) ||
      failed(verify(*module)))
    return EXIT_FAILURE;
  module->print(llvm::outs());
}
