//===- FuseBorders.cpp - Pads and slices before a pool --------------------===//

#include "Analysis/Constants.h"
#include "Analysis/Motion.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Support/Explain.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "Transforms/Elementwise/Algebra.h"
#include "Transforms/Elementwise/Fusion.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr StringLiteral kRunTimeWindow =
    "the pool's window has run-time numbers; make them constants";

/// Replaces `op` by `spec` on `input`. `oldShape` is that of the input of `op`,
/// found without asking that tensor for it.
static void replacePool(PatternRewriter &rewriter, PoolOpInterface op,
                        PoolSpec spec, Emitter &b, Value input,
                        ArrayRef<Index> oldShape) {
  PoolSpec old = PoolSpec::read(op, &b);
  if (auto *average = spec.getIf<AverageOptions>())
    average->divisor = old.getDivisor();
  if (old.window.rounding == Rounding::Exact &&
      spec.window.rounding != Rounding::Exact)
    requireNoRemainder(b, old, oldShape);
  RankedTensorType type = op.getOutput().getType();
  Value output =
      createFusedPool(b, spec, input, getShape(type.getShape())).getOutput();
  b.replace(rewriter, op, castTensor(b, output, type));
}

namespace {
/// A border in the dimensions of a pool's input, which a reshape may have made
/// differ from its own in those of size 1.
struct AlignedBorder : Border {
  static std::optional<AlignedBorder> read(PoolOpInterface pool);

  SmallVector<Index> getSourceShape(Emitter *b) const;
  SmallVector<Index> getPaddedShape(Emitter &b) const;

  Operation *op;
  /// For each dimension of the pool's input, that of `source`, or -1.
  SmallVector<int64_t> dims;
};
} // namespace

std::optional<AlignedBorder> AlignedBorder::read(PoolOpInterface pool) {
  Value padded = stripViews(pool.getInput());
  std::optional<Border> own = readBorder(padded.getDefiningOp());
  if (!own)
    return std::nullopt;
  ArrayRef<int64_t> from = getStatedShape(padded),
                    to = pool.getInput().getType().getShape();
  AlignedBorder border = {*own, padded.getDefiningOp(),
                          llvm::to_vector(llvm::seq(llvm::size(from)))};
  if (padded == stripCasts(pool.getInput()))
    return border;
  if (!differInUnitDims(from, to) ||
      llvm::is_contained(getStatedShape(own->source), 0))
    return std::nullopt;
  border.before = alignDims<int64_t>(own->before, from, to, 0);
  border.after = alignDims<int64_t>(own->after, from, to, 0);
  border.dims = alignDims<int64_t>(border.dims, from, to, -1);
  // A dynamic size of the source must not be among those that the reshape
  // drops.
  for (unsigned dim : getLongDims(getStatedShape(own->source)))
    if (!llvm::is_contained(border.dims, dim))
      return std::nullopt;
  return border;
}

SmallVector<Index> AlignedBorder::getSourceShape(Emitter *b) const {
  return llvm::map_to_vector(
      dims, [&](int64_t dim) { return dim < 0 ? 1 : getSize(b, source, dim); });
}

SmallVector<Index> AlignedBorder::getPaddedShape(Emitter &b) const {
  SmallVector<Index> padded = getSourceShape(&b);
  for (auto [size, low, high] : llvm::zip_equal(padded, before, after))
    size = size + low + high;
  return padded;
}

static SmallVector<Index> getTrimmedShape(Emitter &b, const Trim &trim) {
  SmallVector<Index> shape = getShape(b, trim.source);
  for (auto [size, kept] : llvm::zip_equal(shape, trim.sizes))
    if (kept)
      size = readIndex(b, kept);
  return shape;
}

/// A max may take in a border that is no higher than any element, as zeros are
/// after a ReLU. A window that holds nothing else must still give the border's
/// value.
static LogicalResult absorbFloor(PoolOpInterface op,
                                 const AlignedBorder &border, PoolSpec &fused) {
  const auto *max = fused.getIf<MaxOptions>();
  TypedAttr floor = getUniformConstant(border.value);
  auto real = dyn_cast_or_null<FloatAttr>(floor);
  RankedTensorType type = op.getInput().getType();
  if (!max || max->ignoresNaN || fused.before || !floor ||
      floor.getType() != type.getElementType() ||
      (real && real.getValue().isNaN()) ||
      mayHaveEmptyWindow(PoolSpec::read(op), getShape(type.getShape())) ||
      !isNeverBelow(
          border.source, floor, max->isUnsigned,
          border.dims[getChannelDim(fused.layout, fused.window.axes.size())]))
    return failure();
  if (mayHaveEmptyWindow(fused, border.getSourceShape(nullptr)))
    fused.after =
        getFloor(op.getLoc(), floor, max->isUnsigned).then(fused.after);
  return success();
}

namespace {
/// pool(pad(%x, identity)) -> pool(%x) with that much more padding
struct FuseBorder : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *root,
                                PatternRewriter &rewriter) const override {
    auto op = dyn_cast<PoolOpInterface>(root);
    std::optional<AlignedBorder> border =
        op ? AlignedBorder::read(op) : std::nullopt;
    if (!border)
      return rewriter.notifyMatchFailure(root, "it is no pool of a pad");
    Reason why;
    FailureOr<PoolSpec> fused = absorb(why, op, *border);
    if (failed(fused))
      return why.decline(rewriter, op);
    Emitter b(rewriter, noteFused(op, border->op, "as the pool's padding"));
    Value source =
        castToStorage(b, border->source, getStatedShape(border->source));
    replacePool(rewriter, op, *fused, b,
                moveUnitDims(b, source, border->getSourceShape(&b)),
                border->getPaddedShape(b));
    return success();
  }

  static FailureOr<PoolSpec> absorb(Reason &why, PoolOpInterface op,
                                    const AlignedBorder &border) {
    if (countValues(op.getWindow()) > 0)
      return why.unsupported() << kRunTimeWindow;
    if (!canDelayReads(border.op, op))
      return why.unsupported() << kWriteBetween;
    PoolSpec spec = PoolSpec::read(op);
    RankedTensorType source = getTensorType(
        border.getSourceShape(nullptr), getElementTypeOrSelf(border.source));
    std::optional<PoolSpec> fused =
        absorbBorder(spec, border, source.getShape());
    if (!fused)
      return why.unsupported()
             << "the pool's own padding cannot stand for it: that lies on the "
                "spatial axes "
                "alone, is never negative, and is either all SAME, all counted "
                "or all "
                "uncounted; give the pool all of the padding instead";
    if (spec.getIf<ArgMaxOptions>())
      return why.unsupported() << "the indices count the padded positions";
    if (!isNeutral(spec, border.value) &&
        failed(absorbFloor(op, border, *fused)))
      return why.unsupported()
             << "its value could change a result; pad a max with the lowest "
                "value, -inf for floats, and an average with its zero";
    SizeProver prover(op.getLoc());
    Emitter &b = prover.getEmitter();
    if (cast<RankedTensorType>(border.source.getType()).getEncoding() ||
        !canFuse(*fused, source, op.getOutput().getType()) ||
        !givesSizes(
            prover, *fused, border.getSourceShape(&b),
            PoolGeometry(spec.layout, spec.window, border.getPaddedShape(b))
                .outputShape))
      return why.unsupported() << "with that padding as its own, the pool "
                                  "might have another size";
    return *fused;
  }
};

/// pool(slice(%x)) -> pool(%x), where no window would reach what was cut off
struct FuseTrim : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *root,
                                PatternRewriter &rewriter) const override {
    auto op = dyn_cast<PoolOpInterface>(root);
    Operation *slice = op ? stripCasts(op.getInput()).getDefiningOp() : nullptr;
    std::optional<Trim> trim = readTrim(slice);
    if (!trim)
      return rewriter.notifyMatchFailure(root, "it is no pool of a slice");
    PoolSpec spec = PoolSpec::read(op);
    if (spec.window.rounding == Rounding::Exact)
      spec.window.rounding = Rounding::Floor;
    if (countValues(op.getWindow()) > 0)
      return leave(rewriter, op, kRunTimeWindow);
    if (op->getNumResults() == 2)
      return leave(rewriter, op, "the indices count positions in the slice");
    if (!canDelayReads(slice, op))
      return leave(rewriter, op, kWriteBetween);
    if (!canFuse(spec, trim->source.getType(), op.getOutput().getType()) ||
        !isSame(op, spec, *trim))
      return leave(rewriter, op, "a window might reach what it cuts off");
    Emitter b(
        rewriter,
        noteFused(op, slice,
                  "before the pool, as no window reaches what it cuts off"));
    replacePool(rewriter, op, spec, b, trim->source, getTrimmedShape(b, *trim));
    return success();
  }

  static bool isSame(PoolOpInterface op, const PoolSpec &spec,
                     const Trim &trim) {
    SizeProver prover(op.getLoc());
    SmallVector<Index> whole = getShape(prover.getEmitter(), trim.source);
    SmallVector<Index> part = getTrimmedShape(prover.getEmitter(), trim);
    PoolGeometry geometry(spec.layout, spec.window, part);

    SmallVector<bool> mayBeCut(whole.size());
    for (auto [index, axis] : llvm::enumerate(geometry.axes))
      mayBeCut[getSpatialDim(spec.layout, index)] =
          spec.window.axes[index].kernel &&
          spec.window.padding == Padding::Explicit && axis.overhang.is(0);
    for (auto [size, kept, isFree] : llvm::zip_equal(whole, part, mayBeCut))
      if (!isFree && !prover.proves(size.equals(kept)))
        return false;
    return givesSizes(prover, spec, whole, geometry.outputShape);
  }
};

} // namespace

void pool::populateBorderPatterns(RewritePatternSet &patterns, bool explain) {
  patterns.add<FuseBorder, FuseTrim>(patterns.getContext(), explain,
                                     kFusionBenefit);
}
