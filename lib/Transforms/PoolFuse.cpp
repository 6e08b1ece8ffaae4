//===- PoolFuse.cpp - The pass `pool-fuse` --------------------------------===//

#include "Support/Driver.h"
#include "Support/Explain.h"
#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Transforms/Passes.h"
#include "Transforms/Patterns.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLFUSE
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static void populatePatterns(RewritePatternSet &patterns) {
  populateBorderPatterns(patterns);
  populatePermutationPatterns(patterns);
  populateReductionPatterns(patterns);
  populateScalingPatterns(patterns);
  MLIRContext *context = patterns.getContext();
  for (RegisteredOperationName op : context->getRegisteredOperationsByDialect(
           PoolDialect::getDialectNamespace()))
    op.getCanonicalizationPatterns(patterns, context);
}

namespace {

class PoolFusePass : public pool::impl::PoolFuseBase<PoolFusePass> {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    sweeps.clear();
    // A division makes a sum an average, and a concat may be the next pool's
    // padding, so the more general patterns come later.
    sweeps.push_back(buildPatterns(context, populatePatterns));
    sweeps.push_back(buildPatterns(context, [](RewritePatternSet &patterns) {
      populatePatterns(patterns);
      populateElementwisePatterns(patterns);
    }));
    sweeps.push_back(buildPatterns(context, populateConcatPatterns));
    return success();
  }
  void runOnOperation() override {
    for (const FrozenRewritePatternSet &patterns : sweeps)
      applyPatterns(getOperation(), patterns, [](Operation *op) {
        return llvm::any_of(op->getResultTypes(),
                            llvm::IsaPred<RankedTensorType>);
      });
    getOperation()->walk([&](PoolOpInterface op) {
      noteUnfusedNeighbors(op);
      if (explain)
        explainPool(op.getLoc());
    });
  }

private:
  SmallVector<FrozenRewritePatternSet> sweeps;
};

} // namespace
