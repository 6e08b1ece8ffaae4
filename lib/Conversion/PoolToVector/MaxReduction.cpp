//===- MaxReduction.cpp - Vector arithmetic for max pools -----------------===//

#include "Conversion/FromPoolCommon/OrderKey.h"
#include "Conversion/PoolToVector/Reduction.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// What every max has: lanes of one type, and nothing to divide.
class MaxReduction : public Reduction {
public:
  MaxReduction(Emitter &b, Type laneType, bool isUnsigned = false)
      : b(b), laneType(laneType), isUnsigned(isUnsigned) {}

  Type getLaneType(std::optional<int64_t> /*taps*/) const final {
    return laneType;
  }
  Value encode(Value elements, Type /*laneType*/) const override {
    return elements;
  }
  Value getIdentity(VectorType type) const final {
    return b.constant(type, getMaxIdentity(b, laneType, isUnsigned));
  }
  bool isIdempotent() const final { return true; }
  Finisher getFinisher(ArrayRef<AxisGeometry> /*axes*/,
                       ArrayRef<Index> /*position*/) const final {
    return [this](Value lanes) { return decode(lanes); };
  }

protected:
  virtual Value decode(Value lanes) const { return lanes; }

  Emitter &b;
  Type laneType;
  bool isUnsigned;
};

class IntegerMax : public MaxReduction {
public:
  using MaxReduction::MaxReduction;

  Value combine(ArrayRef<Value> taps) const final {
    return isUnsigned ? combineWith<arith::MaxUIOp>(b, taps)
                      : combineWith<arith::MaxSIOp>(b, taps);
  }
};

/// Few CPUs can compare half floats, or ignore NaN in one instruction. All can
/// compare order keys.
class KeyMax final : public IntegerMax {
public:
  KeyMax(Emitter &b, OrderKey key)
      : IntegerMax(b, key.getKeyType()), key(key) {}

  Value encode(Value elements, Type /*laneType*/) const override {
    return key.encode(b, elements);
  }

private:
  Value decode(Value lanes) const override { return key.decode(b, lanes); }

  OrderKey key;
};

/// `arith.maximumf` costs x86 up to six instructions. `a > b ? a : b` costs
/// one, and differs only in losing a NaN in `a`, which is mended here.
class FloatMax final : public MaxReduction {
public:
  using MaxReduction::MaxReduction;

  Value combine(ArrayRef<Value> taps) const override {
    Value max = taps.front();
    if (taps.size() == 1)
      return max;
    for (Value tap : taps.drop_front())
      max = b.emit<arith::SelectOp>(
          b.emit<arith::CmpFOp>(arith::CmpFPredicate::OGT, max, tap), max, tap);
    // A comparison checks two taps, and a NaN in the last is already in `max`.
    SmallVector<Value> checks;
    for (size_t tap = 0; tap + 1 < taps.size(); tap += 2)
      checks.push_back(b.emit<arith::CmpFOp>(arith::CmpFPredicate::UNO,
                                             taps[tap], taps[tap + 1]));
    return b.emit<arith::SelectOp>(combineWith<arith::OrIOp>(b, checks),
                                   getNaN(max.getType()), max);
  }

private:
  /// With every bit set, selecting it is a bitwise or.
  Value getNaN(Type type) const {
    APFloat nan =
        APFloat::getAllOnesValue(cast<FloatType>(laneType).getFloatSemantics());
    return b.constant(type, b.getFloatAttr(laneType, nan));
  }
};

} // namespace

std::unique_ptr<Reduction> pool::createReduction(Emitter &b, MaxOp op) {
  Type element = getElementTypeOrSelf(op.getInput());
  if (element.isInteger())
    return std::make_unique<IntegerMax>(b, element, op.getIsUnsigned());
  if (element.getIntOrFloatBitWidth() == 16 || op.getIgnoreNan())
    return std::make_unique<KeyMax>(
        b, OrderKey(cast<FloatType>(element), op.getIgnoreNan()));
  return std::make_unique<FloatMax>(b, element);
}
