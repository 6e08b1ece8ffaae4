//===- FuseElementwise.cpp - Elementwise ops around a pool ----------------===//

#include "Dialect/PoolGeometry.h"
#include "Support/Explain.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "Transforms/Elementwise/Fusion.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::pool;

static PoolOpInterface createPool(Emitter &b, Fusion &fusion,
                                  Scratch &scratch) {
  PoolSpec spec = PoolSpec::read(fusion.pool, &b);
  if (!spec.getIf<AverageOptions>())
    spec.options = fusion.spec.options;
  scratch.commit(b, spec.before = fusion.spec.before);
  scratch.commit(b, spec.after = fusion.spec.after);
  return createFusedPool(
      b, spec, fusion.input,
      getShape(fusion.pool.getOutput().getType().getShape()));
}

/// Ends the uses that `scratch` has of the IR, and makes constants of the ops
/// that it has checked.
static void release(RewriterBase &rewriter, std::unique_ptr<Scratch> scratch) {
  llvm::MapVector<Operation *, DenseElementsAttr> checked;
  for (auto entry : scratch->checked)
    checked.insert(entry);
  scratch.reset();
  OpBuilder::InsertionGuard guard(rewriter);
  for (auto [op, elements] : checked) {
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, elements);
  }
}

namespace {
/// pool(f(%x)) -> pool(%x) before { f }, or where that is the same, after { f }
struct FuseBefore : OpInterfaceRewritePattern<PoolOpInterface> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(PoolOpInterface op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    auto scratch = std::make_unique<Scratch>(op.getLoc());
    FailureOr<Fusion> fusion = fuseBefore(why, op, *scratch);
    if (failed(fusion))
      return why.decline(rewriter, op);
    Emitter b(rewriter, noteFused(op.getLoc(), fusion->what));
    SmallVector<Value> results = createPool(b, *fusion, *scratch)->getResults();
    release(rewriter, std::move(scratch));
    for (Value absorbed : fusion->absorbed)
      redirectSizes(rewriter, absorbed, fusion->input);
    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
      result = castTensor(b, result, type);
    b.replace(rewriter, op, results);
    return success();
  }
};

/// f(pool(%x)) -> pool(%x) after { f }
struct FuseAfter : RewritePattern {
  explicit FuseAfter(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    auto scratch = std::make_unique<Scratch>(op->getLoc());
    FailureOr<Fusion> fusion = fuseAfter(why, op, *scratch);
    if (failed(fusion))
      return why.decline(rewriter, op);

    PoolOpInterface old = fusion->pool;
    Emitter b(rewriter, noteFused(old.getLoc(), fusion->what));
    PoolOpInterface pool = createPool(b, *fusion, *scratch);
    release(rewriter, std::move(scratch));
    Value output = pool.getOutput();
    if (fusion->between)
      output = permute(b, output, fusion->between->order, /*mayReshape=*/false);
    if (old->getNumResults() == 2)
      rewriter.replaceAllUsesWith(
          old->getResult(1),
          castTensor(b, pool->getResult(1), old->getResult(1).getType()));
    output = castFromStorage(b, output,
                             cast<TensorType>(op->getResult(0).getType()));

    // The old pool goes, since an unused one would stay for its checks. Only
    // its sizes may still be needed.
    rewriter.setInsertionPoint(old);
    Emitter above(rewriter, old.getLoc());
    SmallVector<Value> results(old->getNumResults());
    RankedTensorType type = old.getOutput().getType();
    results.front() = castTensor(
        above,
        emptyTensor(above, emitResultShape(above, old), type.getElementType()),
        type);
    for (Value absorbed : fusion->absorbed)
      if (!fusion->between && old->isBeforeInBlock(absorbed.getDefiningOp()))
        redirectSizes(rewriter, absorbed, results.front());
    above.replace(rewriter, old, results);
    b.replace(rewriter, op, output);
    return success();
  }
};
} // namespace

void pool::populateElementwisePatterns(RewritePatternSet &patterns) {
  patterns.add<FuseBefore, FuseAfter>(patterns.getContext());
}

void pool::noteUnfusedNeighbors(PoolOpInterface pool) {
  Scratch scratch(pool.getLoc());
  auto note = [&](Operation *op, StringRef where,
                  function_ref<void(Reason &)> attempt) {
    if (!mayBeElementwise(op) || readCast(op) || isBroadcast(op))
      return;
    Reason why;
    attempt(why);
    pool->setLoc(
        noteUnfused(pool.getLoc(), ("'" + op->getName().getStringRef() + "' " +
                                    where + " it, as " + why.str())
                                       .str()));
  };
  note(pool.getInput().getDefiningOp(), "before",
       [&](Reason &why) { (void)fuseBefore(why, pool, scratch); });
  for (Operation *reader : getReaders(pool.getOutput()))
    note(reader, "after",
         [&](Reason &why) { (void)fuseAfter(why, reader, scratch); });
}
