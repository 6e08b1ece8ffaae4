//===- MaxReduction.cpp - Vector arithmetic for max pools -----------------===//

#include "Conversion/BackEnd/OrderKey.h"
#include "Conversion/PoolToVector/Reduction.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// What every max has: lanes of one type, and nothing to divide.
class MaxReduction : public Reduction {
public:
  MaxReduction(Emitter &b, Type laneType) : b(b), laneType(laneType) {}

  Type getLaneType(std::optional<int64_t> /*taps*/) const final {
    return laneType;
  }
  Value encode(Value elements, Type /*laneType*/) const override {
    return elements;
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
};

class IntegerMax : public MaxReduction {
public:
  IntegerMax(Emitter &b, Type type, bool isUnsigned)
      : MaxReduction(b, type), isUnsigned(isUnsigned) {}

  Value getIdentity(VectorType type) const final {
    return b.constant(type, getMaxIdentity(b, laneType, isUnsigned));
  }
  Partial combine(const Partial &partial, Value tap) const final {
    return {isUnsigned ? b.emit<arith::MaxUIOp>(partial.value, tap)
                       : b.emit<arith::MaxSIOp>(partial.value, tap)};
  }

private:
  bool isUnsigned;
};

/// Few CPUs can compare half floats, and all can compare their order keys.
class HalfMax final : public IntegerMax {
public:
  HalfMax(Emitter &b, OrderKey key)
      : IntegerMax(b, key.getKeyType(), /*isUnsigned=*/false), key(key) {}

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
  FloatMax(Emitter &b, Type type, bool ignoresNaN)
      : MaxReduction(b, type), ignoresNaN(ignoresNaN) {}

  Value getIdentity(VectorType type) const override {
    return ignoresNaN ? getNaN(type)
                      : b.constant(type, getMaxIdentity(b, laneType,
                                                        /*isUnsigned=*/false));
  }

  Partial combine(const Partial &partial, Value tap) const override {
    Value value = partial.value;
    Value larger = b.emit<arith::SelectOp>(
        b.emit<arith::CmpFOp>(arith::CmpFPredicate::OGT, value, tap), value,
        tap);
    if (ignoresNaN)
      return {b.emit<arith::SelectOp>(isEitherNaN(tap, tap), value, larger)};
    // One comparison checks two taps, so every other step needs none.
    if (partial.isChecked)
      return {larger, partial.nanLanes, /*isChecked=*/false};
    Value nanLanes = isEitherNaN(value, tap);
    if (partial.nanLanes)
      nanLanes = b.emit<arith::OrIOp>(partial.nanLanes, nanLanes);
    return {larger, nanLanes, /*isChecked=*/true};
  }

  Value settle(const Partial &partial) const override {
    if (!partial.nanLanes)
      return partial.value;
    return b.emit<arith::SelectOp>(
        partial.nanLanes, getNaN(partial.value.getType()), partial.value);
  }

private:
  Value isEitherNaN(Value lhs, Value rhs) const {
    return b.emit<arith::CmpFOp>(arith::CmpFPredicate::UNO, lhs, rhs);
  }

  /// With every bit set, selecting it is a bitwise or.
  Value getNaN(Type type) const {
    APFloat nan =
        APFloat::getAllOnesValue(cast<FloatType>(laneType).getFloatSemantics());
    return b.constant(type, b.getFloatAttr(laneType, nan));
  }

  bool ignoresNaN;
};

} // namespace

std::unique_ptr<Reduction> pool::createReduction(Emitter &b, MaxOp op) {
  Type element = getElementTypeOrSelf(op.getInput());
  if (element.isInteger())
    return std::make_unique<IntegerMax>(b, element, op.getIsUnsigned());
  if (element.getIntOrFloatBitWidth() == 16)
    return std::make_unique<HalfMax>(
        b, OrderKey(cast<FloatType>(element), op.getIgnoreNan()));
  return std::make_unique<FloatMax>(b, element, op.getIgnoreNan());
}
