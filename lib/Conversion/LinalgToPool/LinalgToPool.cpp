//===- LinalgToPool.cpp - linalg's pooling to pool ops --------------------===//
//
// An op is read by its indexing maps and its body, so one reader serves every
// named op, and the `linalg.generic` that stands in where linalg has none.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"
#include "Conversion/LinalgToPool/IndexingMaps.h"
#include "Conversion/ToPoolCommon/FrontEndPass.h"
#include "Dialect/AxisGeometry.h"
#include "Dialect/Layout.h"
#include "Dialect/Rules.h"
#include "Neighbors/LinalgBody.h"
#include "Support/Explain.h"
#include "Support/Sources.h"
#include "Support/Tensors.h"
#include "TosaPool/Conversion/Passes.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTLINALGTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {

/// One way to say a linalg op as a pool.
struct Reading {
  PoolSpec spec;
  Value input;
  /// Whether the input is cut to what the windows of the init reach.
  bool isCut = false;
};

} // namespace

/// The ways, from the one that takes in most.
static SmallVector<Reading, 3>
listReadings(const LinalgReduction &body, const PoolSpec &spec, Operation *op) {
  Value input = op->getOperand(0);
  SmallVector<Reading, 3> readings;
  Operation *pad = stripCasts(input).getDefiningOp();
  std::optional<Border> border = readBorder(pad);
  if (std::optional<PoolSpec> padded =
          border && body.ignores(border->value) && canDelayReads(pad, op)
              ? absorbBorder(spec, *border, getStatedShape(border->source))
              : std::nullopt) {
    // torch-mlir spells ceil mode as a stride's worth of spare padding.
    PoolSpec ceil = *padded;
    ceil.window.rounding = Rounding::Ceil;
    if (llvm::all_of(ceil.window.axes, [](MixedAxis &axis) {
          axis.padAfter = axis.padAfter - axis.stride;
          return (axis.padAfter - axis.padBefore).is(0);
        }))
      readings.push_back({ceil, border->source});
    readings.push_back({*padded, border->source});
  }
  readings.push_back({spec, input});
  return readings;
}

/// Makes whole each axis whose run-time kernel is the size of the input.
static void findWholeAxes(SizeProver &prover, Reading &reading) {
  for (auto [index, axis] : llvm::enumerate(reading.spec.window.axes)) {
    Index size = getSize(&prover.getEmitter(), reading.input,
                         getSpatialDim(reading.spec.layout, index));
    if (!axis.kernel->getConstant() && axis.dilation.is(1) &&
        !axis.isPadded() && prover.proves(axis.kernel->equals(size)))
      axis = MixedAxis();
  }
}

/// The reading that gives the size of the init.
static Reading findReading(linalg::LinalgOp op, const LinalgReduction &body,
                           const LinalgWindow &window, const PoolSpec &spec) {
  Value input = op.getDpsInputOperand(0)->get(),
        init = op.getDpsInitOperand(0)->get();
  if (window.numMissing > 0 ||
      op.getRank(op.getDpsInitOperand(0)) != llvm::size(window.dims))
    return {spec, input, /*isCut=*/true};
  SizeProver prover(op.getLoc());
  PoolSpec exact = spec;
  exact.window.axes = window.getAxes(&prover.getEmitter());
  SmallVector<Index> shape = getShape(prover.getEmitter(), init);
  for (Reading &reading : listReadings(body, exact, op)) {
    findWholeAxes(prover, reading);
    if (canFuse(reading.spec, reading.input.getType(),
                cast<RankedTensorType>(init.getType())) &&
        givesSizes(prover, reading.spec,
                   getShape(prover.getEmitter(), reading.input), shape))
      return reading;
  }
  return {spec, input, /*isCut=*/true};
}

/// The start of `input`, up to the end of the last of the windows that give
/// `shape`.
static Value cut(Emitter &b, const PoolSpec &spec, Value input,
                 ArrayRef<Index> shape) {
  SmallVector<Index> whole = getShape(b, input), sizes = whole;
  for (auto [axis, outputs] : llvm::enumerate(getSpatial(spec.layout, shape))) {
    Index reach = (outputs - 1) * spec.window.axes[axis].stride +
                  getMinInputSize(spec.window, axis);
    sizes[getSpatialDim(spec.layout, axis)] = reach.onlyIf(outputs > 0, 0);
  }
  if (llvm::equal(whole, sizes,
                  [](Index lhs, Index rhs) { return (lhs - rhs).is(0); }))
    return input;
  return tensor::ExtractSliceOp::create(
      b, input, b.getMixed(SmallVector<Index>(sizes.size())), b.getMixed(sizes),
      b.getMixed(SmallVector<Index>(sizes.size(), 1)));
}

/// Checks that `spec` is a valid pool of the input of `op`, whatever its sizes.
static LogicalResult verifyRaisable(Reason &why, linalg::LinalgOp op,
                                    const PoolSpec &spec) {
  if (llvm::any_of(op->getOperandTypes(), [](Type type) {
        return !isa<ShapedType>(type) ||
               llvm::is_contained(cast<ShapedType>(type).getShape(), 0);
      }))
    return why.unsupported() << "a tensor is empty";
  SmallVector<Index> open(spec.window.axes.size() + 2, Index::unknown());
  return success(
      succeeded(verifyNoEncoding(why, op->getOperandTypes())) &&
      succeeded(verifyPool(
          why, spec,
          getTensorType(open, getElementTypeOrSelf(op->getOperand(0))), open)));
}

/// Whether `op` reduces over a window that it does not read, as a convolution
/// would.
static bool looksLikePool(linalg::LinalgOp op) {
  return op.getNumDpsInputs() == 2 && op.getNumReductionLoops() > 0 &&
         !op.payloadUsesValueFromOperand(op.getDpsInputOperand(1));
}

static void populatePatterns(RewritePatternSet &patterns, bool explain);

namespace {
/// linalg.pooling_nchw_max ins(pad(%x, -inf), ...) outs(fill(-inf))
///   -> pool.max %x channels_first <..., pad_before = ..., pad_after = ...>
struct RaisePooling : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *root,
                                PatternRewriter &rewriter) const override {
    auto op = dyn_cast<linalg::LinalgOp>(root);
    if (!op)
      return rewriter.notifyMatchFailure(root, "it is no linalg op");
    Reason why;
    FailureOr<LinalgReduction> body = readLinalgBody(why, op);
    std::optional<LinalgWindow> window = LinalgWindow::read(op);
    if (succeeded(body) && !window)
      why.unsupported()
          << "it has no window over one to three neighboring axes";
    if (failed(body) || !window)
      return why.decline(rewriter, op);
    PoolSpec spec = body->spec;
    spec.layout = window->layout;
    spec.window.axes = window->getAxes(nullptr);
    if (failed(verifyRaisable(why, op, spec)))
      return why.decline(rewriter, op);
    spec.after = body->withInit(op.getLoc()).after;
    Value input = op.getDpsInputOperand(0)->get(),
          init = op.getDpsInitOperand(0)->get();
    auto isDynamic = [](Value tensor) {
      return !cast<ShapedType>(tensor.getType()).hasStaticShape();
    };
    spec.allowsEmpty =
        ShapedType::isDynamicShape(cast<ShapedType>(input.getType())
                                       .getShape()
                                       .slice(window->first, window->numAxes));
    Reading reading = findReading(op, *body, *window, spec);

    Emitter b(rewriter, reading.input == input
                            ? op.getLoc()
                            : noteFused(op, stripCasts(input).getDefiningOp(),
                                        "as the pool's padding"));
    for (auto [axis, own] :
         llvm::zip_equal(reading.spec.window.axes, window->getAxes(&b)))
      if (axis.kernel)
        axis.kernel = own.kernel;
    SmallVector<Index> own = getShape(b, init),
                       shape = window->getResultShape(own);
    if (reading.isCut) {
      reading.spec.allowsEmpty |= isDynamic(init);
      reading.input =
          cut(b, reading.spec,
              moveUnitDims(b, input, window->getInputShape(getShape(b, input))),
              shape);
    }
    for (Value &start : reading.spec.after.inputs)
      start = moveUnitDims(b, start, shape);

    auto type = cast<RankedTensorType>(op->getResult(0).getType());
    Value output =
        createFusedPool(b, reading.spec, reading.input,
                        window->getResultShape(getShape(type.getShape())))
            .getOutput();
    output = castTensor(b, output, getTensorType(shape, type.getElementType()));
    b.replace(rewriter, op, moveUnitDims(b, output, own));
    return success();
  }
};

class ConvertLinalgToPoolPass
    : public pool::impl::ConvertLinalgToPoolBase<ConvertLinalgToPoolPass> {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    patterns = buildPatterns(context, [&](RewritePatternSet &set) {
      populatePatterns(set, explain);
    });
    return success();
  }
  void runOnOperation() override {
    remarkOnUnread(getOperation(), "linalg", llvm::IsaPred<linalg::LinalgOp>,
                   explain, pointsToOthers);
    auto onDecline = [&](Operation *op, const Decline &decline) {
      if (explain && looksLikePool(cast<linalg::LinalgOp>(op)))
        remarkLeft(op, decline.reason);
    };
    // From the last, each input still has the size of its init, so no proof
    // spans a chain of pools.
    applyPatterns(getOperation(), patterns, llvm::IsaPred<linalg::LinalgOp>,
                  onDecline, /*isErasable=*/nullptr, /*isBackwards=*/true);
  }

private:
  FrozenRewritePatternSet patterns;
};

} // namespace

static void populatePatterns(RewritePatternSet &patterns, bool explain) {
  populateScalingPatterns(patterns, explain);
  patterns.add<RaisePooling>(patterns.getContext(), explain);
}

void pool::populateLinalgToPoolPatterns(RewritePatternSet &patterns) {
  populatePatterns(patterns, /*explain=*/false);
}
