//===- Driver.cpp - Applying patterns to pools alone ----------------------===//

#include "Driver/Driver.h"

#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

LogicalResult pool::rewritePools(Operation *root, RewritePatternSet &&patterns,
                                 function_ref<bool(Operation *)> isPool) {
  SmallVector<Operation *> pools;
  root->walk([&](Operation *op) {
    if (op != root && isPool(op))
      pools.push_back(op);
  });

  const FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  PatternRewriter rewriter(root->getContext());
  bool allRewritten = true;
  for (Operation *op : pools)
    allRewritten &= succeeded(applicator.matchAndRewrite(op, rewriter));
  return success(allRewritten);
}

void pool::eraseUnusedProducers(RewriterBase &rewriter, ValueRange values,
                                function_ref<bool(Operation *)> isErasable) {
  llvm::SmallSetVector<Operation *, 8> worklist;
  auto addProducers = [&](ValueRange used) {
    for (Value value : used)
      if (Operation *producer = value.getDefiningOp())
        worklist.insert(producer);
  };
  addProducers(values);
  while (!worklist.empty()) {
    Operation *producer = worklist.pop_back_val();
    if (!producer->use_empty() || !isErasable(producer))
      continue;
    addProducers(producer->getOperands());
    rewriter.eraseOp(producer);
  }
}
