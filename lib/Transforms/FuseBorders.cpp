//===- FuseBorders.cpp - Pads and slices before a pool --------------------===//

#include "Analysis/Constants.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Support/Explain.h"
#include "Support/Tensors.h"
#include "Transforms/Elementwise/Algebra.h"
#include "Transforms/Elementwise/Fusion.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"

using namespace mlir;
using namespace mlir::pool;

/// Replaces `op` by `spec` on `input`. `getOldShape` gives the shape of the
/// input of `op`, without asking that tensor for it.
static void
replacePool(PatternRewriter &rewriter, PoolOpInterface op, PoolSpec spec,
            Value input, StringRef what,
            function_ref<SmallVector<Index>(Emitter &)> getOldShape) {
  Emitter b(rewriter, noteFused(op.getLoc(), what));
  PoolSpec old = PoolSpec::read(op, &b);
  if (auto *average = spec.getIf<AverageOptions>())
    average->divisor = old.getDivisor();
  if (old.window.rounding == Rounding::Exact &&
      spec.window.rounding != Rounding::Exact)
    requireNoRemainder(b, old, getOldShape(b));
  RankedTensorType type = op.getOutput().getType();
  Value output =
      createFusedPool(b, spec, input, getShape(type.getShape())).getOutput();
  b.replace(rewriter, op, castTensor(b, output, type));
}

static SmallVector<Index> getPaddedShape(Emitter &b, const Border &border) {
  SmallVector<Index> padded = getShape(b, border.source);
  for (auto [size, before, after] :
       llvm::zip_equal(padded, border.before, border.after))
    size = size + before + after;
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
static LogicalResult absorbFloor(PoolOpInterface op, const Border &border,
                                 PoolSpec &fused) {
  const auto *max = fused.getIf<MaxOptions>();
  TypedAttr floor = getUniformConstant(border.value);
  auto real = dyn_cast_or_null<FloatAttr>(floor);
  RankedTensorType type = op.getInput().getType();
  if (!max || max->ignoresNaN || fused.before || !floor ||
      floor.getType() != type.getElementType() ||
      (real && real.getValue().isNaN()) ||
      mayHaveEmptyWindow(PoolSpec::read(op), getShape(type.getShape())) ||
      !isNeverBelow(border.source, floor, max->isUnsigned,
                    getChannelDim(fused.layout, fused.window.axes.size())))
    return failure();
  if (mayHaveEmptyWindow(
          fused,
          getShape(cast<ShapedType>(border.source.getType()).getShape())))
    fused.after =
        getFloor(op.getLoc(), floor, max->isUnsigned).then(fused.after);
  return success();
}

namespace {
/// pool(pad(%x, identity)) -> pool(%x) with that much more padding
struct FuseBorder : OpInterfaceRewritePattern<PoolOpInterface> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(PoolOpInterface op,
                                PatternRewriter &rewriter) const override {
    std::optional<Border> border =
        readBorder(stripCasts(op.getInput()).getDefiningOp());
    if (!border || countValues(op.getWindow()) > 0)
      return rewriter.notifyMatchFailure(op,
                                         "no pad is before a static window");
    PoolSpec spec = PoolSpec::read(op);
    std::optional<PoolSpec> fused = absorbBorder(spec, *border);
    if (!fused ||
        (!isNeutral(spec, border->value) &&
         failed(absorbFloor(op, *border, *fused))) ||
        !canFuse(*fused, border->source, op.getOutput().getType()) ||
        !isSame(op, spec, *fused, *border))
      return rewriter.notifyMatchFailure(op, "its own padding would differ");
    replacePool(rewriter, op, *fused, border->source, "padding",
                [&](Emitter &b) { return getPaddedShape(b, *border); });
    return success();
  }

  static bool isSame(PoolOpInterface op, const PoolSpec &spec,
                     const PoolSpec &fused, const Border &border) {
    SizeProver prover(op.getLoc());
    SmallVector<Index> padded = getPaddedShape(prover.getEmitter(), border);
    return givesSizes(
        prover, fused, border.source,
        PoolGeometry(spec.layout, spec.window, padded).outputShape);
  }
};

/// pool(slice(%x)) -> pool(%x), where no window would reach what was cut off
struct FuseTrim : OpInterfaceRewritePattern<PoolOpInterface> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(PoolOpInterface op,
                                PatternRewriter &rewriter) const override {
    std::optional<Trim> trim =
        readTrim(stripCasts(op.getInput()).getDefiningOp());
    // Indices count by the size of the input.
    if (!trim || countValues(op.getWindow()) > 0 || op->getNumResults() == 2)
      return rewriter.notifyMatchFailure(op,
                                         "no slice is before a static window");
    PoolSpec spec = PoolSpec::read(op);
    if (spec.window.rounding == Rounding::Exact)
      spec.window.rounding = Rounding::Floor;
    if (!canFuse(spec, trim->source, op.getOutput().getType()) ||
        !isSame(op, spec, *trim))
      return rewriter.notifyMatchFailure(op,
                                         "the slice drops what it would pool");
    replacePool(rewriter, op, spec, trim->source, "a slice",
                [&](Emitter &b) { return getTrimmedShape(b, *trim); });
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
    return givesSizes(prover, spec, trim.source, geometry.outputShape);
  }
};

} // namespace

void pool::populateBorderPatterns(RewritePatternSet &patterns) {
  patterns.add<FuseBorder, FuseTrim>(patterns.getContext(), kFusionBenefit);
}
