//===- PoolFuse.cpp - The pass `pool-fuse` --------------------------------===//

#include "Analysis/Constants.h"
#include "Neighbors/Neighbors.h"
#include "Support/Driver.h"
#include "Support/Explain.h"
#include "Support/Tensors.h"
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

static void populatePatterns(RewritePatternSet &patterns, bool explain) {
  populateBorderPatterns(patterns, explain);
  populatePermutationPatterns(patterns, explain);
  populateReductionPatterns(patterns, explain);
  populateScalingPatterns(patterns, explain);
  MLIRContext *context = patterns.getContext();
  for (RegisteredOperationName op : context->getRegisteredOperationsByDialect(
           PoolDialect::getDialectNamespace()))
    op.getCanonicalizationPatterns(patterns, context);
}

/// The readers of `tensor`, from behind any casts and reshapes that move
/// nothing.
static SmallVector<Operation *> findReadersBehindViews(Value tensor,
                                                       unsigned depth = 4) {
  SmallVector<Operation *> readers;
  for (Operation *reader : getReaders(tensor)) {
    if (depth > 0 && readView(reader) == tensor)
      llvm::append_range(
          readers, findReadersBehindViews(reader->getResult(0), depth - 1));
    else
      readers.push_back(reader);
  }
  return readers;
}

/// Remarks on each op that is left beside `pool`. `reasons` has what the
/// patterns said of a pool, which is about the op before it, and of any other
/// op.
static void
explainNeighbors(PoolOpInterface pool,
                 const DenseMap<Operation *, std::string> &reasons) {
  auto remark = [&](Operation *op, StringRef side, Operation *root,
                    StringRef otherwise) {
    // A slice is no work of its own, as the kernels read and write it in place.
    if (!op || op->getNumResults() == 0 ||
        op->hasTrait<OpTrait::ConstantLike>() ||
        isa<OffsetSizeAndStrideOpInterface>(op))
      return;
    std::string reason = reasons.lookup(root);
    emitRemark(pool.getLoc())
        << "left " << describeOp(op) << " " << side << " the pool, since "
        << (reason.empty() ? otherwise : reason);
  };
  if (Operation *before = stripViews(pool.getInput()).getDefiningOp();
      !isa_and_nonnull<PoolOpInterface>(before))
    remark(before, "before", pool,
           "only elementwise ops, constant pads, and a transpose or a slice "
           "from the start with no reshape after it are fused there");
  for (Operation *reader : findReadersBehindViews(pool.getOutput()))
    if (!isa<PoolOpInterface>(reader))
      remark(reader, "after", reader,
             "only elementwise ops, concats and the transpose back are fused "
             "there");
}

namespace {

class PoolFusePass : public pool::impl::PoolFuseBase<PoolFusePass> {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    sweeps.clear();
    // A division makes a sum an average, and a concat may be the next pool's
    // padding, so the more general patterns come later.
    auto add = [&](auto... populate) {
      sweeps.push_back(buildPatterns(context, [&](RewritePatternSet &patterns) {
        (populate(patterns, explain), ...);
      }));
    };
    add(populatePatterns);
    add(populatePatterns, populateElementwisePatterns);
    add(populateConcatPatterns);
    return success();
  }
  void runOnOperation() override {
    DenseMap<Operation *, std::string> reasons;
    auto isCandidate = [](Operation *op) {
      return llvm::any_of(op->getResultTypes(),
                          llvm::IsaPred<RankedTensorType>);
    };
    for (const FrozenRewritePatternSet &patterns : sweeps) {
      // The last sweep has nothing to say of an op that is no concat.
      auto record = [&](Operation *op, const Decline &decline) {
        if (explain && (decline.isUnsupported || &patterns != &sweeps.back()))
          reasons[op] = decline.isUnsupported ? decline.reason : "";
      };
      applyPatterns(getOperation(), patterns, isCandidate, record,
                    /*isErasable=*/nullptr, /*isBackwards=*/false, record);
    }
    if (explain)
      getOperation()->walk(
          [&](PoolOpInterface op) { explainNeighbors(op, reasons); });
  }

private:
  SmallVector<FrozenRewritePatternSet> sweeps;
};

} // namespace
