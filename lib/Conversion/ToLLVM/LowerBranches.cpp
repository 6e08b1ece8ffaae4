//===- LowerBranches.cpp - Loops to branches, in linear time --------------===//

#include "TosaPool/Transforms/Passes.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLLOWERBRANCHES
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {
struct PoolLowerBranchesPass
    : pool::impl::PoolLowerBranchesBase<PoolLowerBranchesPass> {
  void runOnOperation() override {
    auto isStructured = [](Operation *op) {
      return isa_and_nonnull<scf::SCFDialect>(op->getDialect()) &&
             op->getNumRegions() > 0;
    };
    SmallVector<Operation *> outermost;
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (!isStructured(op))
        return WalkResult::advance();
      outermost.push_back(op);
      return WalkResult::skip();
    });
    std::reverse(outermost.begin(), outermost.end());
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal(
        [&](Operation *op) { return !isStructured(op); });
    RewritePatternSet patterns(&getContext());
    populateSCFToControlFlowConversionPatterns(patterns);
    if (!outermost.empty() &&
        failed(applyPartialConversion(outermost, target, std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
