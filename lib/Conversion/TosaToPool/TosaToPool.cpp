//===- TosaToPool.cpp - TOSA pooling to pool ops --------------------------===//

#include "Conversion/ToPoolCommon/PoolBuilder.h"
#include "Driver/Driver.h"
#include "Support/Storage.h"
#include "TosaPool/Conversion/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTTOSATOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static bool ignoresNaN(tosa::MaxPool2dOp op) {
#if LLVM_VERSION_MAJOR >= 22
  return op.getNanMode() == tosa::NanPropagationMode::IGNORE;
#else
  return op.getNanMode() == "IGNORE";
#endif
}

/// Reads what both of TOSA's pools have.
template <typename OpT>
static PoolSpec readTosaPool(OpT op, PoolKind kind) {
  PoolSpec spec;
  spec.kind = kind;
  spec.layout = Layout::ChannelsLast;
  spec.rounding = Rounding::Exact;
  spec.input = op.getInput().getType();
  spec.output = op.getOutput().getType();
  for (size_t axis : {0, 1})
    spec.axes.push_back({op.getKernel()[axis], op.getStride()[axis],
                         /*dilation=*/1, op.getPad()[2 * axis],
                         op.getPad()[2 * axis + 1]});
  return spec;
}

/// The bits of a zero point, if they are known at compile time.
static std::optional<APInt> getConstantZeroPoint(Value zeroPoint) {
  ElementsAttr elements;
  if (!matchPattern(zeroPoint, m_Constant(&elements)) ||
      !elements.getElementType().isIntOrFloat())
    return std::nullopt;
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements)) {
    // A resource that was elided has no data.
    ArrayRef<char> data = resource.getData();
    if (data.size() * 8 != elements.getElementType().getIntOrFloatBitWidth())
      return std::nullopt;
    elements = DenseElementsAttr::getFromRawBuffer(resource.getType(), data);
  }
  auto dense = dyn_cast<DenseElementsAttr>(elements);
  if (!dense)
    return std::nullopt;
  if (dense.getElementType().isInteger())
    return dense.getSplatValue<APInt>();
  // -0.0 is a zero too.
  return llvm::abs(dense.getSplatValue<APFloat>()).bitcastToAPInt();
}

static Value emitZeroPoint(Emitter &b, Value zeroPoint, Type storage) {
  if (std::optional<APInt> bits = getConstantZeroPoint(zeroPoint))
    return b.intConstant(storage, bits->getSExtValue());
  if (auto type = cast<TensorType>(zeroPoint.getType()); !type.hasRank())
    zeroPoint = b.castTensor(zeroPoint, type.clone({1}));
  Value scalar = tensor::ExtractOp::create(b, zeroPoint, b.materialize(0));
  return castSignedness(b, scalar, storage);
}

namespace {

struct TosaMaxPool : OpRewritePattern<tosa::MaxPool2dOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(tosa::MaxPool2dOp op,
                                PatternRewriter &rewriter) const override {
    PoolSpec spec = readTosaPool(op, PoolKind::Max);
    spec.ignoresNaN = ignoresNaN(op);
    FailureOr<PoolBuilder> pool = PoolBuilder::check(op, spec);
    if (failed(pool))
      return failure();
    Emitter b(rewriter, op.getLoc());
    b.replace(rewriter, op, pool->build(b, op.getInput()));
    return success();
  }
};

struct TosaAvgPool : OpRewritePattern<tosa::AvgPool2dOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(tosa::AvgPool2dOp op,
                                PatternRewriter &rewriter) const override {
    PoolSpec spec = readTosaPool(op, PoolKind::Avg);
    spec.accumulator = op.getAccType();
    FailureOr<PoolBuilder> pool = PoolBuilder::check(op, spec);
    if (failed(pool))
      return failure();

    Type storage = getStorageType(spec.input.getElementType());
    const std::array<Value, 2> zeroPoints = {op.getInputZp(), op.getOutputZp()};
    bool hasZeroPoints = false;
    for (auto [zeroPoint, role] :
         llvm::zip_equal(zeroPoints, std::array{"input", "output"})) {
      if (getStorageType(getElementTypeOrSelf(zeroPoint)) != storage)
        return op.emitOpError()
               << role << " zero point has type " << zeroPoint.getType()
               << ", but the elements are stored as " << storage;
      std::optional<APInt> bits = getConstantZeroPoint(zeroPoint);
      if (bits && !bits->isZero() && !storage.isInteger(8))
        return op.emitOpError()
               << role << " zero point must be 0 for element type " << storage;
      hasZeroPoints |= storage.isInteger() && !(bits && bits->isZero());
    }

    Emitter b(rewriter, op.getLoc());
    SmallVector<Value, 2> scalars;
    if (hasZeroPoints)
      for (Value zeroPoint : zeroPoints)
        scalars.push_back(emitZeroPoint(b, zeroPoint, storage));
    b.replace(rewriter, op, pool->build(b, op.getInput(), scalars));
    eraseUnusedProducers(rewriter, zeroPoints, [](Operation *producer) {
      return producer->hasTrait<OpTrait::ConstantLike>();
    });
    return success();
  }
};

struct ConvertTosaToPoolPass
    : pool::impl::ConvertTosaToPoolBase<ConvertTosaToPoolPass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateTosaToPoolPatterns(patterns);
    if (failed(
            rewritePools(getOperation(), std::move(patterns),
                         llvm::IsaPred<tosa::MaxPool2dOp, tosa::AvgPool2dOp>)))
      signalPassFailure();
  }
};

} // namespace

void pool::populateTosaToPoolPatterns(RewritePatternSet &patterns) {
  patterns.add<TosaMaxPool, TosaAvgPool>(patterns.getContext());
}
