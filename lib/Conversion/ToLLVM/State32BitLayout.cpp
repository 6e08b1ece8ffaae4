//===- State32BitLayout.cpp - A data layout for 32-bit CPUs ---------------===//

#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLSTATE32BITLAYOUT
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {
struct PoolState32BitLayoutPass
    : pool::impl::PoolState32BitLayoutBase<PoolState32BitLayoutPass> {
  void runOnOperation() override {
    Builder b(&getContext());
    DataLayoutEntryInterface index =
        DataLayoutEntryAttr::get(b.getIndexType(), b.getI32IntegerAttr(32));
    getOperation()->setAttr(DLTIDialect::kDataLayoutAttrName,
                            DataLayoutSpecAttr::get(&getContext(), index));

    RewritePatternSet patterns(&getContext());
    vector::populateVectorTransferLoweringPatterns(patterns,
                                                   /*maxTransferRank=*/1);
    vector::populateVectorBroadcastLoweringPatterns(patterns);
    vector::populateVectorShapeCastLoweringPatterns(patterns);
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};
} // namespace
