//===- FusePermutations.cpp - Transposes around a pool --------------------===//
//
// A transpose before a pool moves to after it, where the tensor is smaller and
// where it meets the exporter's transpose back.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"
#include "Dialect/PoolGeometry.h"
#include "Support/Explain.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

static bool undoes(const std::optional<Permutation> &second,
                   ArrayRef<int64_t> first) {
  return second && second->order == invertPermutationVector(first);
}

/// For each reader of `tensor`, whether it is the transpose back from `order`.
static SmallVector<bool> findWaysBack(Value tensor, ArrayRef<int64_t> order) {
  SmallVector<bool> ways;
  for (Operation *reader : getReaders(tensor)) {
    if (readCast(reader) == tensor)
      llvm::append_range(ways, findWaysBack(reader->getResult(0), order));
    else
      ways.push_back(undoes(readPermutation(reader), order));
  }
  return ways;
}

/// Whether only `op` needs its input, and what that was cast from.
static bool ownsInput(PoolOpInterface op) {
  Value input = op.getInput(), first = stripCasts(input);
  while (input != first && hasOneReader(input))
    input = readCast(input.getDefiningOp());
  return hasOneReader(input);
}

/// Whether the result of `spec` is no larger than its input, of `shape`.
static bool shrinks(const PoolSpec &spec, ArrayRef<Index> shape) {
  PoolGeometry geometry(spec.layout, spec.window, shape);
  return llvm::equal(
      spec.window.axes, geometry.axes,
      [](const MixedAxis &stated, const AxisGeometry &axis) {
        return (axis.outputSize <= max(axis.inputSize, 1)).isTrue() ||
               (stated.kernel &&
                (stated.padBefore + stated.padAfter < axis.getExtent())
                    .isTrue());
      });
}

namespace {

/// pool(transpose(%x)) -> transpose(pool(%x) in the other layout)
struct SinkPermutation : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *root,
                                PatternRewriter &rewriter) const override {
    auto op = dyn_cast<PoolOpInterface>(root);
    Operation *transpose =
        op ? stripCasts(op.getInput()).getDefiningOp() : nullptr;
    std::optional<Permutation> before = readPermutation(transpose);
    if (!before)
      return rewriter.notifyMatchFailure(root, "it is no pool of a transpose");
    ArrayRef<int64_t> order = before->order;
    std::optional<Layout> layout = findLayout(
        llvm::to_vector_of<unsigned>(getSpatial(op.getLayout(), order)),
        order.size());
    if (!layout || order.front() != 0)
      return leave(rewriter, op,
                   "it does not go between channels first and channels last");
    if (!canDelayReads(transpose, op))
      return leave(rewriter, op, kWriteBetween);

    PoolSpec spec = PoolSpec::read(op);
    if (!spec.destinations.empty() || spec.after.reads(Reach::Element))
      return leave(rewriter, op,
                   "the pool's destination, or a tensor that is combined with "
                   "its result, has the transposed layout");
    bool isSmaller =
        op->getNumResults() == 1 && ownsInput(op) &&
        shrinks(spec, getShape(op.getInput().getType().getShape()));
    spec.layout = *layout;
    RankedTensorType type = op.getOutput().getType();
    type = type.clone(
        applyPermutation(type.getShape(), invertPermutationVector(order)));
    auto isUndone = [&](Value result) {
      return !llvm::is_contained(findWaysBack(result, order), false);
    };
    if (!canFuse(spec, before->source.getType(), type) ||
        !(isSmaller || movesNothing(getShape(type.getShape()), order) ||
          llvm::all_of(op->getResults(), isUndone)))
      return leave(rewriter, op,
                   "moving it behind the pool would add work: its result has "
                   "other readers, or the pool's is larger");

    Emitter b(rewriter,
              noteFused(op, transpose, "by pooling in the other layout"));
    spec = PoolSpec::read(op, &b);
    spec.layout = *layout;
    SmallVector<Value> results =
        createFusedPool(b, spec, before->source, getShape(type.getShape()))
            ->getResults();
    for (auto [result, old] : llvm::zip_equal(results, op->getResults()))
      if (!old.use_empty())
        result = castTensor(
            b,
            permute(b, result, order,
                    !llvm::is_contained(findWaysBack(old, order), true)),
            old.getType());
    b.replace(rewriter, op, results);
    return success();
  }
};

/// transpose(transpose(pool(%x))) -> pool(%x), where one undoes the other
struct CancelPermutations : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<Permutation> second = readPermutation(op), first;
    if (second)
      first = readPermutation(stripCasts(second->source).getDefiningOp());
    if (!first || !undoes(second, first->order) ||
        !first->source.getDefiningOp<PoolOpInterface>() ||
        failed(verifyCompatibleShape(first->source.getType(),
                                     op->getResult(0).getType())))
      return rewriter.notifyMatchFailure(op,
                                         "it undoes no transpose of a pool");
    Emitter b(rewriter,
              noteFused(first->source.getDefiningOp(), op,
                        "after the pool, as it undoes the transpose before"));
    b.replace(rewriter, op,
              castFromStorage(b, first->source,
                              cast<TensorType>(op->getResult(0).getType())));
    return success();
  }
};

} // namespace

void pool::populatePermutationPatterns(RewritePatternSet &patterns,
                                       bool explain) {
  patterns.add<SinkPermutation>(patterns.getContext(), explain, kFusionBenefit);
  patterns.add<CancelPermutations>(patterns.getContext(), explain);
}
