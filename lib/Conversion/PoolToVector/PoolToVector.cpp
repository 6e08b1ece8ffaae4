//===- PoolToVector.cpp - Pool ops to vector kernels ----------------------===//
//
// Views each pool as one over N x H x W x C images, and chooses its kernel.
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Layouts.h"
#include "Conversion/FromPoolCommon/PoolGeometry.h"
#include "Conversion/PoolToVector/Kernel.h"
#include "Driver/Driver.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTPOOLTOVECTOR
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// The most taps for which sharing them within a tile is sharing enough.
static constexpr int64_t kMaxSmallWindow = 16;
/// Fewer channels than this fill the vectors of no CPU.
static constexpr int64_t kFewChannels = 4;

static bool overlaps(const AxisGeometry &axis) {
  return axis.kernel.getConstant() > axis.stride && !axis.outputSize.is(1);
}

static void emitKernel(const Kernel &kernel, Buffer &output) {
  const AxisGeometry &rows = kernel.rows, &columns = kernel.columns;
  // Packing costs nothing at stride 1. Otherwise it costs a shuffle, which pays
  // only where the channels would leave most of a vector idle.
  int64_t packBelow = kernel.getLanes(rows);
  if (columns.stride > 1 && packBelow > kFewChannels)
    packBelow = std::max(packBelow / 4, kFewChannels);
  if (kernel.channels.getConstant().value_or(packBelow) < packBelow) {
    emitPackedKernel(kernel, output);
    return;
  }

  std::optional<int64_t> taps = countTaps({rows, columns});
  if ((taps && *taps <= kMaxSmallWindow) ||
      (!overlaps(rows) && !overlaps(columns))) {
    emitDirectKernel(kernel, output);
    return;
  }

  // TOSA spells a global pool as a large window that fits once. It overlaps
  // nothing, but with dynamic sizes that shows only at run time.
  Emitter &b = kernel.b;
  Kernel global = kernel;
  global.rows.outputSize = global.columns.outputSize = 1;
  emitIf(
      b,
      b.compare(arith::CmpIPredicate::eq, rows.outputSize * columns.outputSize,
                1),
      &output, [&] { emitDirectKernel(global, output); },
      [&] { emitSeparableKernel(kernel, output); });
}

static Value emitVector(Emitter &b, Value input, const PoolGeometry &geometry,
                        const Reduction &reduction,
                        const ConvertPoolToVectorOptions &options) {
  SmallVector<Index> shape = geometry.inputShape;
  bool isChannelsFirst = geometry.layout == Layout::ChannelsFirst;
  if (isChannelsFirst) {
    input = viewChannelsAsImages(b, input, shape);
    shape = getShapeAsImages(shape);
  }
  bool hasRows = geometry.axes.size() == 2;
  if (!hasRows) {
    shape.insert(shape.begin() + 1, 1);
    input = b.splitAxis(input, 1, shape);
  }

  Kernel kernel = {b,
                   reduction,
                   {input},
                   shape.front(),
                   hasRows ? geometry.axes.front() : AxisGeometry(),
                   geometry.axes.back(),
                   shape.back(),
                   options.vectorBits,
                   options.parallel};
  Buffer output = {b.emptyTensor({kernel.batch, kernel.rows.outputSize,
                                  kernel.columns.outputSize, kernel.channels},
                                 getElementTypeOrSelf(input))};
  emitKernel(kernel, output);

  Value result = hasRows ? output.tensor : b.mergeAxes(output.tensor, 1);
  return isChannelsFirst ? viewImagesAsChannels(b, result, geometry.outputShape)
                         : result;
}

/// What about `op` no kernel takes, if anything.
static std::optional<StringRef> findObstacle(PoolOpInterface op) {
  if (isa<MaxWithIndicesOp>(op))
    return "indices";
  if (isa<LpOp>(op))
    return "a norm";
  if (op.getWindow().getAxes().size() > 2)
    return "three spatial axes";
  if (getElementTypeOrSelf(op.getInput()).isFloat(8))
    return "8-bit floats";
  if (auto average = dyn_cast<AvgOp>(*op); average && average.getTruncate())
    return "a truncating average";
  return std::nullopt;
}

static LogicalResult verifyVectorBits(Location loc, unsigned bits) {
  if (llvm::isPowerOf2_32(bits) && bits >= 64 && bits <= 2048)
    return success();
  return emitError(loc) << "vector-bits is " << bits
                        << ", but must be a power of two from 64 to 2048";
}

namespace {

template <typename OpT>
class VectorLowering : public OpRewritePattern<OpT> {
public:
  VectorLowering(MLIRContext *context, ConvertPoolToVectorOptions options)
      : OpRewritePattern<OpT>(context), options(options) {}

  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    if (std::optional<StringRef> obstacle = findObstacle(op))
      return rewriter.notifyMatchFailure(op, *obstacle);
    if (failed(verifyVectorBits(op.getLoc(), options.vectorBits)))
      return failure();
    auto emitResults = [&](Emitter &b, const PoolGeometry &geometry) {
      return SmallVector<Value>{emitVector(b, op.getInput(), geometry,
                                           *createReduction(b, op), options)};
    };
    return lowerPool(rewriter, op, options.runtimeChecks, emitResults);
  }

private:
  ConvertPoolToVectorOptions options;
};

struct ConvertPoolToVectorPass
    : pool::impl::ConvertPoolToVectorBase<ConvertPoolToVectorPass> {
  using Base::Base;

  void runOnOperation() override {
    auto hasKernel = [](Operation *op) {
      auto pool = dyn_cast<PoolOpInterface>(op);
      if (!pool)
        return false;
      std::optional<StringRef> obstacle = findObstacle(pool);
      if (obstacle)
        emitRemark(op->getLoc()) << "no vector kernel takes " << *obstacle
                                 << "; left for convert-pool-to-linalg";
      return !obstacle;
    };
    RewritePatternSet patterns(&getContext());
    populatePoolToVectorPatterns(patterns,
                                 {runtimeChecks, parallel, vectorBits});
    if (failed(verifyVectorBits(getOperation()->getLoc(), vectorBits)) ||
        failed(rewritePools(getOperation(), std::move(patterns), hasKernel)))
      signalPassFailure();
  }
};

} // namespace

void pool::populatePoolToVectorPatterns(
    RewritePatternSet &patterns, const ConvertPoolToVectorOptions &options) {
  patterns.add<VectorLowering<MaxOp>, VectorLowering<AvgOp>>(
      patterns.getContext(), options);
}
