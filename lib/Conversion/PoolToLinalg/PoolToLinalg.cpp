//===- PoolToLinalg.cpp - Pool ops to linalg ------------------------------===//
//
// Each pool is a named pooling op, with an elementwise map before or after it
// where the named op alone would not do.
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Average.h"
#include "Conversion/FromPoolCommon/OrderKey.h"
#include "Conversion/PoolToLinalg/Lowerings.h"
#include "Driver/Driver.h"
#include "Support/Elementwise.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTPOOLTOLINALG
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

using ElementFn = function_ref<Value(Value)>;

/// Maps the input of `op` to elements of `type`.
static Value mapInput(Emitter &b, PoolOpInterface op,
                      const PoolGeometry &geometry, Type type, ElementFn map) {
  return mapElements(b, op.getInput(), b.emptyTensor(geometry.inputShape, type),
                     map);
}

/// Maps what a named op gave to the elements of `op`, in place if it can.
static Value mapPooled(Emitter &b, PoolOpInterface op,
                       const PoolGeometry &geometry, Value pooled,
                       ElementFn map) {
  Type element = getElementTypeOrSelf(op.getOutput());
  Value destination = getElementTypeOrSelf(pooled) == element
                          ? pooled
                          : b.emptyTensor(geometry.outputShape, element);
  return mapElements(b, pooled, destination, map);
}

/// A max in an order that no named op has: a signed max of keys in that order.
static Value emitMaxOfKeys(Emitter &b, MaxOp op, const PoolGeometry &geometry,
                           Type keyType, ElementFn encode, ElementFn decode) {
  Value keys = mapInput(b, op, geometry, keyType, encode);
  Value pooled =
      emitNamedPooling(b, geometry, NamedReduction::Max, keys, keyType);
  return mapPooled(b, op, geometry, pooled, decode);
}

static Value emitLinalg(Emitter &b, MaxOp op, const PoolGeometry &geometry) {
  Type element = getElementTypeOrSelf(op.getInput());
  if (op.getIgnoreNan()) {
    OrderKey key(cast<FloatType>(element), /*ignoresNaN=*/true);
    return emitMaxOfKeys(
        b, op, geometry, key.getKeyType(),
        [&](Value value) { return key.encode(b, value); },
        [&](Value value) { return key.decode(b, value); });
  }
  if (op.getIsUnsigned() && !hasNamedUnsignedMax(geometry)) {
    auto flipSign = [&](Value value) {
      int64_t signBit = llvm::minIntN(element.getIntOrFloatBitWidth());
      return b.emit<arith::XOrIOp>(value, b.intConstant(element, signBit));
    };
    return emitMaxOfKeys(b, op, geometry, element, flipSign, flipSign);
  }
  return emitNamedPooling(b, geometry,
                          op.getIsUnsigned() ? NamedReduction::MaxUnsigned
                                             : NamedReduction::Max,
                          op.getInput(), element);
}

static SmallVector<Value> emitLinalg(Emitter &b, MaxWithIndicesOp op,
                                     const PoolGeometry &geometry) {
  return emitMaxWithIndices(b, op, geometry);
}

/// The type that `op` asks to sum in, unless its window is too large for that.
static Type getAccumulator(AvgOp op, const PoolGeometry &geometry) {
  // Past this, a 16-bit sum loses most of each tap, and fp8 can overflow it.
  constexpr int64_t kMaxTapsInHalf = 128;
  Type type = op.getAccType();
  std::optional<int64_t> taps = countTaps(geometry.axes);
  bool suffices = !type.isFloat(16) || (taps && *taps <= kMaxTapsInHalf);
  return suffices ? type : getWideFloatType(type);
}

static Value emitLinalg(Emitter &b, AvgOp op, const PoolGeometry &geometry) {
  Type element = getElementTypeOrSelf(op.getInput());
  Type accumulator = getAccumulator(op, geometry);
  Value input = op.getInput();
  if (op.getIsUnsigned())
    input = mapInput(b, op, geometry, accumulator, [&](Value value) {
      return b.resize(value, accumulator, /*isUnsigned=*/true);
    });
  Value sums =
      emitNamedPooling(b, geometry, NamedReduction::Sum, input, accumulator);

  return mapPooled(b, op, geometry, sums, [&](Value sum) {
    SmallVector<Index> position =
        getLoopPosition(b, geometry.outputShape.size());
    Index divisor =
        getDivisor(op, geometry.axes, geometry.getSpatial(position));
    if (op.getTruncate())
      return b.emit<arith::DivSIOp>(sum, b.convert(divisor, accumulator));
    if (element.isInteger())
      return IntegerAverage(b, op, divisor).divide(sum);
    Type wide = getWideFloatType(accumulator);
    Value count = b.convert(divisor, wide);
    return b.resize(b.emit<arith::DivFOp>(b.resize(sum, wide), count), element);
  });
}

static Value emitLinalg(Emitter &b, LpOp op, const PoolGeometry &geometry) {
  Type element = getElementTypeOrSelf(op.getInput());
  Type wide = getWideFloatType(element);
  uint64_t p = op.getP();
  auto raise = [&](Value base, double exponent) {
    return b.emit<math::PowFOp>(base, b.floatConstant(wide, exponent));
  };

  Value powers = mapInput(b, op, geometry, wide, [&](Value value) {
    value = b.resize(value, wide);
    if (p == 2)
      return b.emit<arith::MulFOp>(value, value);
    value = b.emit<math::AbsFOp>(value);
    return p == 1 ? value : raise(value, static_cast<double>(p));
  });
  Value sums = emitNamedPooling(b, geometry, NamedReduction::Sum, powers, wide);
  if (p == 1 && wide == element)
    return sums;
  return mapPooled(b, op, geometry, sums, [&](Value sum) {
    if (p == 2)
      sum = b.emit<math::SqrtOp>(sum);
    else if (p != 1)
      sum = raise(sum, 1.0 / static_cast<double>(p));
    return b.resize(sum, element);
  });
}

namespace {

template <typename OpT>
class LinalgLowering : public OpRewritePattern<OpT> {
public:
  LinalgLowering(MLIRContext *context, RuntimeChecks checks)
      : OpRewritePattern<OpT>(context), checks(checks) {}

  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    return lowerPool(rewriter, op, checks,
                     [&](Emitter &b, const PoolGeometry &geometry) {
                       return SmallVector<Value>{emitLinalg(b, op, geometry)};
                     });
  }

private:
  RuntimeChecks checks;
};

struct ConvertPoolToLinalgPass
    : pool::impl::ConvertPoolToLinalgBase<ConvertPoolToLinalgPass> {
  using Base::Base;

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populatePoolToLinalgPatterns(patterns, {runtimeChecks});
    if (failed(rewritePools(getOperation(), std::move(patterns),
                            llvm::IsaPred<PoolOpInterface>)))
      signalPassFailure();
  }
};

} // namespace

void pool::populatePoolToLinalgPatterns(
    RewritePatternSet &patterns, const ConvertPoolToLinalgOptions &options) {
  patterns.add<LinalgLowering<MaxOp>, LinalgLowering<MaxWithIndicesOp>,
               LinalgLowering<AvgOp>, LinalgLowering<LpOp>>(
      patterns.getContext(), options.runtimeChecks);
}
