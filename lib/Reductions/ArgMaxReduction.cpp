//===- ArgMaxReduction.cpp - A max, and where it is -----------------------===//
//
// The state is a key, which sorts as the element does and keeps its bits, and a
// rank, which breaks ties. As the rules for ties are in the rank, taps combine
// in any order:
//
//   tap           rank
//   NaN           position + 1           the last wins
//   a number      -(position + 1)        the first wins
//   padding       the least integer      never wins
//
//===----------------------------------------------------------------------===//

#include "Reductions/OrderKey.h"
#include "Reductions/Reduction.h"
#include "Support/Casts.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

class ArgMax : public Reduction {
public:
  ArgMax(Type element, bool isUnsigned, TypedAttr lowestKey, unsigned rankWidth)
      : element(element), isUnsigned(isUnsigned), lowestKey(lowestKey),
        rankType(IntegerType::get(element.getContext(), rankWidth)) {}

  SmallVector<TypedAttr, 2> getIdentities(TapLimits /*limits*/) const final {
    return {lowestKey, getMaxIdentity(rankType)};
  }
  bool isIdempotent() const final { return true; }
  double countInstructions() const final { return 5; }
  Type getPositionType() const final { return rankType; }

  State encode(Emitter &b, Value elements, Value positions,
               TapLimits limits) const final {
    return reduceInOrder(b, Tap{elements, positions}, limits);
  }
  State reduceInOrder(Emitter &b, ArrayRef<Tap> taps,
                      TapLimits limits) const final;
  State combine(Emitter &b, ArrayRef<State> states) const final;
  Values finish(Emitter &b, const State &state, ValueRange prepared,
                TapLimits limits) const final;

protected:
  virtual Value toKey(Emitter &b, Value elements) const {
    return resize(b, elements, lowestKey.getType(), isUnsigned);
  }
  virtual Value fromKey(Emitter &b, Value key) const {
    return resize(b, key, element);
  }

  Type element;

private:
  Value isAbove(Emitter &b, Value lhs, Value rhs) const;
  /// The key and the position of the winner among `taps`, which are in order.
  Tap findWinner(Emitter &b, ArrayRef<Tap> taps) const;

  bool isUnsigned;
  TypedAttr lowestKey;
  IntegerType rankType;
};

/// Few CPUs can compare floats of 8 or 16 bits, and converting one may change
/// the bits of a NaN. So the key is an `f32` with the number's bits at the top,
/// or a NaN with the NaN's bits at the bottom.
class NarrowFloatArgMax final : public ArgMax {
public:
  NarrowFloatArgMax(FloatType element, unsigned rankWidth)
      : ArgMax(element, /*isUnsigned=*/false, getLowestKey(element), rankWidth),
        width(element.getWidth()) {}

private:
  static TypedAttr getLowestKey(FloatType element) {
    APInt bits(32, getHighestBits(element) << (32 - element.getWidth()));
    return FloatAttr::get(Float32Type::get(element.getContext()),
                          -APFloat(APFloat::IEEEsingle(), bits));
  }
  Value toKey(Emitter &b, Value elements) const override;
  Value fromKey(Emitter &b, Value key) const override;

  unsigned width;
};

} // namespace

static Value isNaN(Emitter &b, Value key) {
  return b.emit<arith::CmpFOp>(arith::CmpFPredicate::UNO, key, key);
}

static Value negate(Emitter &b, Value integers) {
  return b.emit<arith::SubIOp>(b.intConstant(integers.getType(), 0), integers);
}

Value ArgMax::isAbove(Emitter &b, Value lhs, Value rhs) const {
  if (isa<FloatType>(element))
    return b.emit<arith::CmpFOp>(arith::CmpFPredicate::OGT, lhs, rhs);
  return b.emit<arith::CmpIOp>(isUnsigned ? arith::CmpIPredicate::ugt
                                          : arith::CmpIPredicate::sgt,
                               lhs, rhs);
}

Tap ArgMax::findWinner(Emitter &b, ArrayRef<Tap> taps) const {
  if (taps.size() == 1)
    return {toKey(b, taps.front().elements), taps.front().positions};
  Tap early = findWinner(b, taps.drop_back(taps.size() / 2));
  Tap late = findWinner(b, taps.take_back(taps.size() / 2));
  Value wins = isAbove(b, late.elements, early.elements);
  if (isa<FloatType>(element))
    wins = b.emit<arith::OrIOp>(wins, isNaN(b, late.elements));
  return {b.emit<arith::SelectOp>(wins, late.elements, early.elements),
          b.emit<arith::SelectOp>(wins, late.positions, early.positions)};
}

State ArgMax::reduceInOrder(Emitter &b, ArrayRef<Tap> taps,
                            TapLimits /*limits*/) const {
  // The order settles ties, so only the winner needs a rank.
  auto [key, positions] = findWinner(b, taps);
  Value rank =
      b.emit<arith::SubIOp>(b.intConstant(positions.getType(), -1), positions);
  if (isa<FloatType>(element))
    rank = b.emit<arith::SelectOp>(isNaN(b, key), negate(b, rank), rank);
  return {key, rank};
}

State ArgMax::combine(Emitter &b, ArrayRef<State> states) const {
  if (states.size() == 1)
    return states.front();
  State lhs = combine(b, states.drop_back(states.size() / 2));
  State rhs = combine(b, states.take_back(states.size() / 2));
  // The lesser key loses its rank. With a NaN, neither is the lesser.
  auto getRank = [&](const State &own, const State &other) {
    return b.emit<arith::SelectOp>(
        isAbove(b, other[0], own[0]),
        b.constant(own[1].getType(), getMaxIdentity(rankType)), own[1]);
  };
  Value left = getRank(lhs, rhs), right = getRank(rhs, lhs);
  Value wins = b.emit<arith::CmpIOp>(arith::CmpIPredicate::sgt, left, right);
  return {b.emit<arith::SelectOp>(wins, lhs[0], rhs[0]),
          b.emit<arith::MaxSIOp>(left, right)};
}

Values ArgMax::finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                      TapLimits /*limits*/) const {
  // The least integer is its own negation, so a window with no input gives -1.
  Type type = state[1].getType();
  Value size = b.emit<arith::MaxSIOp>(
      b.emit<arith::MaxSIOp>(state[1], negate(b, state[1])),
      b.intConstant(type, 0));
  return {fromKey(b, state[0]),
          b.emit<arith::SubIOp>(size, b.intConstant(type, 1))};
}

Value NarrowFloatArgMax::toKey(Emitter &b, Value elements) const {
  Value bits = resize(b, bitcast(b, elements, b.getIntegerType(width)),
                      b.getI32Type(), /*isUnsigned=*/true);
  auto constant = [&](int64_t value) {
    return b.intConstant(bits.getType(), value);
  };
  constexpr int64_t kF32Exponent = 0x7f800000;
  Value isNumber = b.emit<arith::CmpIOp>(
      arith::CmpIPredicate::sle,
      b.emit<arith::AndIOp>(bits, constant(llvm::maxIntN(width))),
      constant(getHighestBits(cast<FloatType>(element))));
  Value number = b.emit<arith::ShLIOp>(bits, constant(32 - width));
  Value nan = b.emit<arith::OrIOp>(bits, constant(kF32Exponent));
  return bitcast(b, b.emit<arith::SelectOp>(isNumber, number, nan),
                 b.getF32Type());
}

Value NarrowFloatArgMax::fromKey(Emitter &b, Value key) const {
  Value bits = bitcast(b, key, b.getI32Type());
  Value number =
      b.emit<arith::ShRUIOp>(bits, b.intConstant(bits.getType(), 32 - width));
  bits = b.emit<arith::SelectOp>(isNaN(b, key), bits, number);
  return bitcast(b, resize(b, bits, b.getIntegerType(width)), element);
}

std::unique_ptr<Reduction>
pool::createArgMax(const PoolSpec &spec, Type element, unsigned positionBits) {
  bool isNarrow = element.getIntOrFloatBitWidth() < 32;
  if (auto floatType = dyn_cast<FloatType>(element); floatType && isNarrow)
    return std::make_unique<NarrowFloatArgMax>(floatType, positionBits);
  TypedAttr lowest = getMaxIdentity(element, spec.isUnsigned());
  if (isNarrow)
    lowest = IntegerAttr::get(IntegerType::get(element.getContext(), 32),
                              cast<IntegerAttr>(lowest).getInt());
  return std::make_unique<ArgMax>(element, spec.isUnsigned(), lowest,
                                  positionBits);
}
