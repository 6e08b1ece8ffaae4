//===- FuseReductions.cpp - Pools spelled as reductions -------------------===//
//
// An exporter may reduce one axis at a time, and drop or keep each as it goes.
// So dimensions are counted here among those that are not of size 1.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"
#include "Dialect/Layout.h"
#include "Support/Explain.h"
#include "Support/Tensors.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// The dimensions of the source of `reduction` that it leaves longer than 1.
static SmallVector<unsigned> getLongKeptDims(const AxisReduction &reduction) {
  SmallVector<unsigned> dims;
  for (auto [dim, size] :
       llvm::enumerate(cast<ShapedType>(reduction.source.getType()).getShape()))
    if (size != 1 && !llvm::is_contained(reduction.dims, dim))
      dims.push_back(dim);
  return dims;
}

/// Both are a sum or a max.
static bool reduceAlike(const PoolSpec &first, const PoolSpec &second) {
  const auto *lhs = first.getIf<MaxOptions>(),
             *rhs = second.getIf<MaxOptions>();
  if (lhs && rhs)
    return lhs->isUnsigned == rhs->isUnsigned &&
           lhs->ignoresNaN == rhs->ignoresNaN;
  return !lhs && !rhs &&
         first.getIf<SumOptions>()->accumulator ==
             second.getIf<SumOptions>()->accumulator;
}

/// `last` together with the reduction of its kind that only it uses.
static std::optional<AxisReduction> extend(const AxisReduction &last) {
  Value between = last.source;
  if (Value reshaped = readUnitReshape(between.getDefiningOp());
      reshaped && hasOneReader(between))
    between = reshaped;
  std::optional<AxisReduction> first =
      readAxisReduction(between.getDefiningOp());
  if (!first || !hasOneReader(between) ||
      !reduceAlike(first->spec, last.spec) ||
      cast<ShapedType>(between.getType()).getShape() != ArrayRef(first->shape))
    return std::nullopt;

  SmallVector<unsigned> kept = getLongKeptDims(*first);
  SmallVector<unsigned> seen = getLongKeptDims({last.source, {}, {}});
  for (auto [dim, seenAs] : llvm::zip_equal(kept, seen))
    if (llvm::is_contained(last.dims, seenAs))
      first->dims.push_back(dim);
  return first;
}

namespace {
struct FoundPool {
  PoolSpec spec;
  Value input;
};
} // namespace

/// The pool that `reduction` is, where its source is `split.source` with each
/// dimension split into a part that is kept and one, inside it, that is
/// reduced.
static std::optional<FoundPool> findPool(const AxisReduction &reduction,
                                         const Split &split) {
  auto type = cast<RankedTensorType>(split.source.getType());
  if (type.getRank() < 3 || !type.getElementType().isSignlessIntOrFloat())
    return std::nullopt;
  ArrayRef<int64_t> parts = getStatedShape(reduction.source);
  SmallVector<MixedAxis> windows;
  SmallVector<bool> isReduced;
  for (const ReassociationIndices &group : split.groups) {
    Index taps = 1;
    bool isKept = false;
    for (int64_t dim : group)
      if (llvm::is_contained(reduction.dims, dim))
        taps = taps * getShape(parts)[dim];
      else if (parts[dim] != 1 && (std::exchange(isKept, true) || !taps.is(1)))
        return std::nullopt;
    if (isKept && !(taps.getConstant() && taps.isAtLeast(1)))
      return std::nullopt;
    windows.push_back(isKept ? MixedAxis{taps, taps, 1, 0, 0} : MixedAxis());
    isReduced.push_back(!taps.is(1) ||
                        (group.size() == 1 &&
                         llvm::is_contained(reduction.dims, group.front())));
  }

  PoolSpec spec = reduction.spec;
  for (Layout layout : {Layout::ChannelsFirst, Layout::ChannelsLast}) {
    spec.layout = layout;
    spec.window.axes =
        llvm::to_vector<3>(getSpatial<MixedAxis>(layout, windows));
    spec.allowsEmpty =
        ShapedType::isDynamicShape(getSpatial(layout, type.getShape()));
    // A reduction of some axes alone is left for the one that follows it.
    bool isAllOrSplit =
        split.source != reduction.source ||
        llvm::none_of(spec.window.axes, std::mem_fn(&MixedAxis::kernel));
    SmallVector<int64_t> open(type.getRank(), ShapedType::kDynamic);
    if (!isReduced.front() &&
        !isReduced[getChannelDim(layout, type.getRank() - 2)] && isAllOrSplit &&
        canFuse(spec, type, type.clone(open)))
      return FoundPool{spec, split.source};
  }
  return std::nullopt;
}

/// The pool that `reduction` is: a global one of its source, or one of disjoint
/// windows of what its source is a reshape of.
static std::optional<FoundPool> findPool(const AxisReduction &reduction) {
  Split whole = {reduction.source, {}};
  for (int64_t dim : llvm::seq(llvm::size(getStatedShape(reduction.source))))
    whole.groups.push_back({dim});
  std::optional<FoundPool> found = findPool(reduction, whole);
  if (std::optional<Split> split = readSplit(reduction.source.getDefiningOp());
      !found && split && !readUnitReshape(reduction.source.getDefiningOp()))
    found = findPool(reduction, *split);
  return found;
}

namespace {

/// reduce(reduce(%x, width), height) -> reshape(pool(%x) <kernel = [*, *]>)
struct FuseReductions : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<AxisReduction> reduction = readAxisReduction(op);
    auto type = reduction ? cast<RankedTensorType>(op->getResult(0).getType())
                          : nullptr;
    if (!reduction || type.getEncoding() ||
        failed(verifyCompatibleShape(reduction->shape, type.getShape())))
      return rewriter.notifyMatchFailure(op,
                                         "it is no reduction of whole axes");
    SmallVector<int64_t> implied = reduction->shape;

    // The longest chain that is a pool, of at most one step for each axis.
    std::optional<FoundPool> found;
    SmallVector<Operation *> chain = {op}, taken;
    while (reduction && chain.size() <= 3 && canDelayReads(chain.front(), op)) {
      if (std::optional<FoundPool> pool = findPool(*reduction)) {
        found = pool;
        taken = chain;
        if (pool->input != reduction->source)
          taken.insert(taken.begin(), reduction->source.getDefiningOp());
      }
      chain.insert(chain.begin(),
                   stripViews(reduction->source).getDefiningOp());
      reduction = extend(*reduction);
    }
    if (!found || !canDelayReads(taken, op))
      return rewriter.notifyMatchFailure(op, "it is not over the spatial axes");

    Emitter b(rewriter, noteFused(op, taken, "into one pool"));
    SmallVector<Index> open(found->spec.window.axes.size() + 2,
                            Index::unknown());
    Value pooled =
        createFusedPool(b, found->spec, found->input, open).getOutput();
    SmallVector<Value> results(op->getNumResults());
    results.front() = castTensor(b, reshapeAs(b, pooled, implied), type);
    b.replace(rewriter, op, results);
    return success();
  }
};

} // namespace

void pool::populateReductionPatterns(RewritePatternSet &patterns,
                                     bool explain) {
  patterns.add<FuseReductions>(patterns.getContext(), explain);
}
