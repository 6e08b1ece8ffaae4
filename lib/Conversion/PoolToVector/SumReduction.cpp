//===- SumReduction.cpp - Vector arithmetic for average pools -------------===//

#include "Conversion/FromPoolCommon/Average.h"
#include "Conversion/PoolToVector/Reduction.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Rounds `f32` lanes to the nearest `bf16`, ties to even. LLVM would call a
/// library for each lane of an `arith.truncf`. A NaN that comes from summing
/// `bf16`s has no low bits set, so it cannot carry over and stays a NaN.
static Value roundToBF16(Emitter &b, Value lanes) {
  Type type = withElementType(lanes.getType(), b.getI32Type());
  Value half = b.intConstant(type, 16);
  Value bits = b.emit<arith::BitcastOp>(type, lanes);
  Value isOdd = b.emit<arith::AndIOp>(b.emit<arith::ShRUIOp>(bits, half),
                                      b.intConstant(type, 1));
  Value bias = b.emit<arith::AddIOp>(isOdd, b.intConstant(type, 0x7fff));
  Value high = b.emit<arith::ShRUIOp>(b.emit<arith::AddIOp>(bits, bias), half);
  return b.emit<arith::BitcastOp>(withElementType(type, b.getBF16Type()),
                                  b.resize(high, b.getI16Type()));
}

namespace {

class SumReduction : public Reduction {
public:
  SumReduction(Emitter &b, AvgOp op)
      : b(b), op(op), element(getElementTypeOrSelf(op.getInput())),
        isUnsigned(op.getIsUnsigned()) {}

  Value encode(Value elements, Type laneType) const final {
    return b.resize(elements, laneType, isUnsigned);
  }
  Value getIdentity(VectorType type) const final {
    return b.constant(type, b.getZeroAttr(type.getElementType()));
  }
  bool isIdempotent() const final { return false; }

protected:
  Emitter &b;
  AvgOp op;
  Type element;
  bool isUnsigned;
};

class IntegerSum final : public SumReduction {
public:
  using SumReduction::SumReduction;

  Type getLaneType(std::optional<int64_t> taps) const override {
    return IntegerAverage::getSumType(element, taps);
  }
  Value combine(ArrayRef<Value> taps) const override {
    return combineWith<arith::AddIOp>(b, taps);
  }
  Finisher getFinisher(ArrayRef<AxisGeometry> axes,
                       ArrayRef<Index> position) const override {
    IntegerAverage average(b, op, getDivisor(op, axes, position),
                           countTaps(axes));
    return [average](Value sum) { return average.divide(sum); };
  }
};

/// Sums in `f32` even where `f16` is allowed: on a CPU that is also faster.
class FloatSum final : public SumReduction {
public:
  FloatSum(Emitter &b, AvgOp op)
      : SumReduction(b, op), laneType(getWideFloatType(op.getAccType())) {}

  Type getLaneType(std::optional<int64_t> /*taps*/) const override {
    return laneType;
  }
  Value combine(ArrayRef<Value> taps) const override {
    return combineWith<arith::AddFOp>(b, taps);
  }
  Finisher getFinisher(ArrayRef<AxisGeometry> axes,
                       ArrayRef<Index> position) const override {
    Value count = b.convert(getDivisor(op, axes, position), laneType);
    Value reciprocal =
        b.emit<arith::DivFOp>(b.floatConstant(laneType, 1), count);
    return [this, reciprocal](Value sum) {
      Value mean =
          b.emit<arith::MulFOp>(sum, broadcastLike(b, reciprocal, sum));
      return element.isBF16() && laneType.isF32() ? roundToBF16(b, mean)
                                                  : b.resize(mean, element);
    };
  }

private:
  Type laneType;
};

} // namespace

std::unique_ptr<Reduction> pool::createReduction(Emitter &b, AvgOp op) {
  if (op.getAccType().isInteger())
    return std::make_unique<IntegerSum>(b, op);
  return std::make_unique<FloatSum>(b, op);
}
