//===- FuseElementwise.cpp - Elementwise ops around a pool ----------------===//

#include "Dialect/Placing.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "Transforms/Elementwise/Fusion.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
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
  Value input = castToStorage(b, fusion.input, getStatedShape(fusion.input));
  return createFusedPool(
      b, spec, reshapeAs(b, input, fusion.inputShape),
      getShape(fusion.pool.getOutput().getType().getShape()));
}

/// Whether no reshape stands between two tensors of one expression.
static bool haveSameDims(Value lhs, Value rhs) {
  return succeeded(verifyCompatibleShape(lhs.getType(), rhs.getType())) &&
         (getLongDims(getStatedShape(lhs)) ==
              getLongDims(getStatedShape(rhs)) ||
          !differInUnitDims(getStatedShape(lhs), getStatedShape(rhs)));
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
struct FuseBefore : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *root,
                                PatternRewriter &rewriter) const override {
    auto op = dyn_cast<PoolOpInterface>(root);
    if (!op)
      return rewriter.notifyMatchFailure(root, "it is no pool");
    Reason why;
    auto scratch = std::make_unique<Scratch>(op.getLoc());
    FailureOr<Fusion> fusion = fuseBefore(why, op, *scratch);
    if (failed(fusion))
      return why.decline(rewriter, op);
    Emitter b(rewriter, noteFused(op, fusion->ops, fusion->how));
    SmallVector<Value> results = createPool(b, *fusion, *scratch)->getResults();
    release(rewriter, std::move(scratch));
    for (Value absorbed : fusion->absorbed)
      if (haveSameDims(absorbed, fusion->input))
        redirectSizes(rewriter, absorbed, fusion->input);
    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
      result = castTensor(b, result, type);
    b.replace(rewriter, op, results);
    return success();
  }
};

/// f(pool(%x)) -> pool(%x) after { f }
struct FuseAfter : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    auto scratch = std::make_unique<Scratch>(op->getLoc());
    FailureOr<Fusion> fusion = fuseAfter(why, op, *scratch);
    if (failed(fusion))
      return why.decline(rewriter, op);

    PoolOpInterface old = fusion->pool;
    Emitter b(rewriter, noteFused(old, fusion->ops, fusion->how));
    PoolOpInterface pool = createPool(b, *fusion, *scratch);
    release(rewriter, std::move(scratch));
    Value output = pool.getOutput();
    if (fusion->between)
      output = permute(b, output, fusion->between->order, /*mayReshape=*/false);
    if (fusion->reshaped) {
      Type seen = RankedTensorType::get(getStatedShape(fusion->reshaped),
                                        getElementTypeOrSelf(output));
      output = reshapeAs(b, castTensor(b, output, seen),
                         getStatedShape(op->getResult(0)));
    }
    if (old->getNumResults() == 2)
      rewriter.replaceAllUsesWith(
          old->getResult(1),
          castTensor(b, pool->getResult(1), old->getResult(1).getType()));
    output = castFromStorage(b, output,
                             cast<TensorType>(op->getResult(0).getType()));

    // The old pool goes, since an unused one would stay for its checks. Only
    // its sizes may still be needed.
    SmallVector<Value> results(old->getNumResults());
    results.front() = emitStandIn(rewriter, old);
    for (Value absorbed : fusion->absorbed)
      if (!fusion->between && haveSameDims(absorbed, results.front()) &&
          old->isBeforeInBlock(absorbed.getDefiningOp()))
        redirectSizes(rewriter, absorbed, results.front());
    rewriter.replaceOp(old, results);
    b.replace(rewriter, op, output);
    return success();
  }
};
} // namespace

void pool::populateElementwisePatterns(RewritePatternSet &patterns,
                                       bool explain) {
  patterns.add<FuseBefore, FuseAfter>(patterns.getContext(), explain);
}
