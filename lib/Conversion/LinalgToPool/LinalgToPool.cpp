//===- LinalgToPool.cpp - linalg's pooling to pool ops --------------------===//
//
// An op is read by its indexing maps and its body, so one reader serves every
// named op, and the `linalg.generic` that stands in where linalg has none.
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToPoolCommon/FrontEndPass.h"
#include "Diagnostics/Explain.h"
#include "Dialect/Layout.h"
#include "Support/Tensors.h"
#include "TosaPool/Conversion/Passes.h"
#include "Transforms/FusionRules.h"
#include "Transforms/LinalgBody.h"
#include "Transforms/Patterns.h"

#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTLINALGTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// Reads `index`, which should be `output * stride + tap * dilation`.
static std::optional<MixedAxis> readAxis(AffineExpr index, unsigned numLoops,
                                         unsigned output, unsigned tap) {
  SmallVector<int64_t> factors;
  if (failed(getFlattenedAffineExpr(index, numLoops, 0, &factors)))
    return std::nullopt;
  MixedAxis axis;
  axis.stride = std::exchange(factors[output], 0);
  axis.dilation = std::exchange(factors[tap], 0);
  if (llvm::any_of(factors, [](int64_t factor) { return factor != 0; }))
    return std::nullopt;
  return axis;
}

/// Reads the layout and the window of `op`, with its dynamic sizes made by `b`.
static LogicalResult readWindow(linalg::LinalgOp op, Emitter &b,
                                PoolSpec &spec) {
  if (op.getNumDpsInputs() != 2 || op->getNumResults() != 1)
    return failure();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap input = maps[0], window = maps[1], output = maps[2];
  unsigned rank = output.getNumResults(), numLoops = op.getNumLoops();
  // Each loop runs over the result or over the window.
  if (input.getNumResults() != rank || window.getNumResults() + 2 != rank ||
      !concatAffineMaps({output, window}, b.getContext()).isPermutation())
    return failure();

  SmallVector<unsigned> spatial =
      llvm::filter_to_vector(llvm::seq(rank), [&](unsigned dim) {
        return input.getResult(dim) != output.getResult(dim);
      });
  std::optional<Layout> layout = findLayout(spatial, rank);
  if (!layout)
    return failure();
  spec.layout = *layout;
  spec.window.axes.clear();
  Value source = op.getDpsInputOperand(0)->get();
  for (auto [index, dim] : llvm::enumerate(spatial)) {
    std::optional<MixedAxis> axis =
        readAxis(input.getResult(dim), numLoops, output.getDimPosition(dim),
                 window.getDimPosition(index));
    if (!axis)
      return failure();
    axis->kernel = getSize(&b, op.getDpsInputOperand(1)->get(), index);
    spec.window.axes.push_back(*axis);
    spec.allowsEmpty |= cast<ShapedType>(source.getType()).isDynamicDim(dim);
  }
  return success();
}

namespace {

/// One way to say a linalg op as a pool.
struct Reading {
  PoolSpec spec;
  Value input;
};

} // namespace

/// The ways, from the one that takes in most.
static SmallVector<Reading, 3> listReadings(const PoolSpec &spec, Value input) {
  SmallVector<Reading, 3> readings;
  std::optional<Border> border = readBorder(stripCasts(input).getDefiningOp());
  if (std::optional<PoolSpec> padded = border && isNeutral(spec, border->value)
                                           ? absorbBorder(spec, *border)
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

/// The reading that gives the size of the init. Its run-time kernels are
/// unknown.
static FailureOr<Reading> findReading(Reason &why, linalg::LinalgOp op) {
  FailureOr<PoolSpec> spec = readLinalgBody(why, op);
  if (failed(spec))
    return failure();
  SizeProver prover(op.getLoc());
  if (failed(readWindow(op, prover.getEmitter(), *spec)))
    return why.unsupported() << "it has no window";

  Value init = op.getDpsInitOperand(0)->get();
  SmallVector<Index> shape = getShape(prover.getEmitter(), init);
  for (Reading &reading :
       listReadings(*spec, op.getDpsInputOperand(0)->get())) {
    findWholeAxes(prover, reading);
    if (!canFuse(reading.spec, reading.input,
                 cast<RankedTensorType>(init.getType())) ||
        !givesSizes(prover, reading.spec, reading.input, shape))
      continue;
    for (MixedAxis &axis : reading.spec.window.axes)
      if (axis.kernel && !axis.kernel->getConstant())
        axis.kernel = Index::unknown();
    return reading;
  }
  return why.unsupported() << "no pool is known to give the size of its init";
}

namespace {

/// linalg.pooling_nchw_max ins(pad(%x, -inf), ...) outs(fill(-inf))
///   -> pool.max %x channels_first <..., pad_before = ..., pad_after = ...>
struct RaisePooling : OpInterfaceRewritePattern<linalg::LinalgOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(linalg::LinalgOp op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    FailureOr<Reading> reading = findReading(why, op);
    if (failed(reading))
      return why.decline(rewriter, op);

    Location loc = noteFused(op.getLoc(), "a fill");
    bool takesPad = reading->input != op.getDpsInputOperand(0)->get();
    Emitter b(rewriter, takesPad ? noteFused(loc, "padding") : loc);
    for (auto [index, axis] : llvm::enumerate(reading->spec.window.axes))
      if (axis.kernel)
        axis.kernel = getSize(&b, op.getDpsInputOperand(1)->get(), index);
    auto type = cast<RankedTensorType>(op->getResult(0).getType());
    Value output = createFusedPool(b, reading->spec, reading->input,
                                   getShape(type.getShape()))
                       .getOutput();
    b.replace(rewriter, op, castTensor(b, output, type));
    return success();
  }
};

class ConvertLinalgToPoolPass
    : public pool::impl::ConvertLinalgToPoolBase<ConvertLinalgToPoolPass> {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    patterns = buildPatterns(context, populateLinalgToPoolPatterns);
    return success();
  }
  void runOnOperation() override {
    if (explain)
      explainOtherSources(getOperation(), "linalg");
    auto onDecline = [&](Operation *op, const Decline &decline) {
      if (explain && isSourcePool(op))
        emitRemark(op->getLoc())
            << "'" << op->getName() << "' is left as it is, since "
            << decline.reason;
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

void pool::populateLinalgToPoolPatterns(RewritePatternSet &patterns) {
  populateScalingPatterns(patterns);
  // Tried last, so that its reason for declining is the one that is reported.
  patterns.add<RaisePooling>(patterns.getContext(), /*benefit=*/0);
}
