//===- FuseReductions.cpp - Global pools spelled as reductions ------------===//
//
// An exporter may reduce one axis at a time, and drop or keep each as it goes.
// So dimensions are counted here among those that are not of size 1.
//
//===----------------------------------------------------------------------===//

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

/// The global pool that `reduction` is, if any.
static std::optional<PoolSpec> findPool(const AxisReduction &reduction) {
  auto type = cast<RankedTensorType>(reduction.source.getType());
  if (type.getRank() < 3)
    return std::nullopt;
  unsigned numAxes = type.getRank() - 2;
  PoolSpec spec = reduction.spec;
  spec.window.axes.resize(numAxes);
  for (Layout layout : {Layout::ChannelsFirst, Layout::ChannelsLast}) {
    auto spatial =
        llvm::seq(getSpatialDim(layout, 0), getSpatialDim(layout, numAxes));
    auto isSpatial = [&](unsigned dim) {
      return llvm::is_contained(spatial, dim);
    };
    spec.layout = layout;
    spec.allowsEmpty =
        ShapedType::isDynamicShape(getSpatial(layout, type.getShape()));
    SmallVector<int64_t> open(type.getRank(), ShapedType::kDynamic);
    if (llvm::all_of(reduction.dims, isSpatial) &&
        llvm::none_of(getLongKeptDims(reduction), isSpatial) &&
        canFuse(spec, reduction.source, type.clone(open)) &&
        type.getElementType().isSignlessIntOrFloat())
      return spec;
  }
  return std::nullopt;
}

namespace {

/// reduce(reduce(%x, width), height) -> reshape(pool(%x) <kernel = [*, *]>)
struct FuseReductions : RewritePattern {
  explicit FuseReductions(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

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
    std::optional<PoolSpec> spec;
    Value input;
    for (unsigned step = 0; step < 3 && reduction;
         ++step, reduction = extend(*reduction))
      if (std::optional<PoolSpec> pool = findPool(*reduction)) {
        spec = pool;
        input = reduction->source;
      }
    if (!spec)
      return rewriter.notifyMatchFailure(op, "it is not over the spatial axes");

    Emitter b(rewriter, noteFused(op->getLoc(), "a reduction"));
    SmallVector<Index> open(spec->window.axes.size() + 2, Index::unknown());
    Value pooled = createFusedPool(b, *spec, input, open).getOutput();
    SmallVector<Index> sizes = getShape(b, pooled);
    llvm::erase_if(sizes, [](Index size) { return size.is(1); });
    auto *next = sizes.begin();
    SmallVector<Index> shape = llvm::map_to_vector(
        implied, [&](int64_t size) { return size == 1 ? Index(1) : *next++; });
    SmallVector<Value> results(op->getNumResults());
    results.front() = castTensor(b, moveUnitDims(b, pooled, shape), type);
    b.replace(rewriter, op, results);
    return success();
  }
};

} // namespace

void pool::populateReductionPatterns(RewritePatternSet &patterns) {
  patterns.add<FuseReductions>(patterns.getContext());
}
