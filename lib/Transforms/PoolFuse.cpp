//===- PoolFuse.cpp - The pass `pool-fuse` --------------------------------===//

#include "Diagnostics/Explain.h"
#include "Driver/Driver.h"
#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Transforms/Passes.h"
#include "Transforms/Patterns.h"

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
    // A concat may be the padding of the next pool, so those go last.
    for (auto populate : {populatePatterns, populateConcatPatterns})
      sweeps.push_back(buildPatterns(context, populate));
    return success();
  }
  void runOnOperation() override {
    for (const FrozenRewritePatternSet &patterns : sweeps)
      applyPatterns(getOperation(), patterns, [](Operation *op) {
        return llvm::any_of(op->getResultTypes(),
                            llvm::IsaPred<RankedTensorType>);
      });
    if (explain)
      getOperation()->walk(
          [](PoolOpInterface op) { explainPool(op.getLoc()); });
  }

private:
  SmallVector<FrozenRewritePatternSet> sweeps;
};

} // namespace
