//===- ArgMaxReduction.cpp - A max, and where it is -----------------------===//
//
// The state is a key, which sorts as the element does, and a rank, which breaks
// ties. As the rules for ties are in the rank, taps combine in any order:
//
//   tap           key                      rank (unsigned)
//   NaN           above every number       2^31 + position       the last wins
//   a number      in order, with -0 = 0    2^31 - 1 - position   the first wins
//   padding       the lowest number's      0                     never wins
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/OrderKey.h"
#include "Conversion/FromPoolCommon/Reduction.h"
#include "Support/Elements.h"

using namespace mlir;
using namespace mlir::pool;

/// Maps sign and magnitude to two's complement, and back.
static Value negateNegatives(Emitter &b, Value bits, unsigned width) {
  Type type = bits.getType();
  Value isNegative = b.emit<arith::CmpIOp>(arith::CmpIPredicate::slt, bits,
                                           b.intConstant(type, 0));
  Value negated =
      b.emit<arith::SubIOp>(b.intConstant(type, llvm::minIntN(width)), bits);
  return b.emit<arith::SelectOp>(isNegative, negated, bits);
}

namespace {

/// What concerns the ranks.
class ArgMax : public Reduction {
public:
  ArgMax(TypedAttr lowestKey, unsigned rankWidth)
      : lowestKey(lowestKey),
        rankType(IntegerType::get(lowestKey.getContext(), rankWidth)) {}

  SmallVector<TypedAttr, 2> getIdentities(Tally /*tally*/) const final {
    return {lowestKey, IntegerAttr::get(rankType, 0)};
  }
  bool isIdempotent() const final { return true; }
  Type getPositionType() const final { return rankType; }

protected:
  /// `isNaN` is null for integers.
  Value getRank(Emitter &b, Value positions, Value isNaN) const {
    Value rank = flip(b, positions);
    return isNaN ? b.emit<arith::XOrIOp>(rank, resize(b, isNaN, rankType))
                 : rank;
  }
  /// The highest rank of the `states` whose key `isBest`.
  static Value findRank(Emitter &b, ArrayRef<State> states,
                        function_ref<Value(Value)> isBest);
  Value getPosition(Emitter &b, Value rank) const;
  /// All ones where `rank` is a NaN's.
  Value spreadNaN(Emitter &b, Value rank) const {
    return b.emit<arith::ShRSIOp>(
        rank, b.intConstant(rank.getType(), rankType.getWidth() - 1));
  }

  TypedAttr lowestKey;

private:
  Value flip(Emitter &b, Value rank) const {
    return b.emit<arith::XOrIOp>(
        rank,
        b.intConstant(rank.getType(), llvm::maxIntN(rankType.getWidth())));
  }

  IntegerType rankType;
};

/// A float that CPUs can compare is its own key.
class FloatArgMax final : public ArgMax {
public:
  using ArgMax::ArgMax;

  State encode(Emitter &b, Value elements, Value positions,
               Tally /*tally*/) const override {
    return {elements, getRank(b, positions,
                              b.emit<arith::CmpFOp>(arith::CmpFPredicate::UNO,
                                                    elements, elements))};
  }
  State combine(Emitter &b, ArrayRef<State> states) const override;
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                Tally /*tally*/) const override {
    return {state[0], getPosition(b, state[1])};
  }
};

/// Any other element has an integer key.
class IntegerArgMax final : public ArgMax {
public:
  IntegerArgMax(Type element, bool isUnsigned, unsigned rankWidth)
      : ArgMax(getLowestKey(element, isUnsigned), rankWidth), element(element),
        width(element.getIntOrFloatBitWidth()), isUnsigned(isUnsigned) {}

  State encode(Emitter &b, Value elements, Value positions,
               Tally /*tally*/) const override;
  State combine(Emitter &b, ArrayRef<State> states) const override;
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                Tally /*tally*/) const override;

private:
  static TypedAttr getLowestKey(Type element, bool isUnsigned);

  Type element;
  unsigned width;
  bool isUnsigned;
};

} // namespace

Value ArgMax::findRank(Emitter &b, ArrayRef<State> states,
                       function_ref<Value(Value)> isBest) {
  Values ranks = llvm::map_to_vector(states, [&](const State &state) {
    return b.emit<arith::SelectOp>(isBest(state[0]), state[1],
                                   b.intConstant(state[1].getType(), 0));
  });
  return combineWith<arith::MaxUIOp>(b, ranks);
}

Value ArgMax::getPosition(Emitter &b, Value rank) const {
  Value isEmpty = b.emit<arith::CmpIOp>(arith::CmpIPredicate::eq, rank,
                                        b.intConstant(rank.getType(), 0));
  // All ones is -1, the position of a window with no input.
  Value position = flip(b, b.emit<arith::XOrIOp>(rank, spreadNaN(b, rank)));
  return b.emit<arith::OrIOp>(position, resize(b, isEmpty, rankType));
}

State FloatArgMax::combine(Emitter &b, ArrayRef<State> states) const {
  if (states.size() == 1)
    return states.front();
  // This max may lose a NaN. But a NaN is below nothing, so its rank wins, and
  // then sets every bit of the key.
  Value best = selectGreatest(b, getParts(states, 0));
  Value rank = findRank(b, states, [&](Value key) {
    return b.emit<arith::CmpFOp>(arith::CmpFPredicate::UGE, key, best);
  });
  Type bits = b.getIntegerType(lowestKey.getType().getIntOrFloatBitWidth());
  Value marked = b.emit<arith::OrIOp>(
      b.emit<arith::BitcastOp>(withElementType(best.getType(), bits), best),
      resize(b, spreadNaN(b, rank), bits));
  return {b.emit<arith::BitcastOp>(best.getType(), marked), rank};
}

TypedAttr IntegerArgMax::getLowestKey(Type element, bool isUnsigned) {
  unsigned width = element.getIntOrFloatBitWidth();
  int64_t lowest = isUnsigned ? 0 : llvm::minIntN(width);
  if (auto floatType = dyn_cast<FloatType>(element))
    lowest = -getHighestBits(floatType);
  return IntegerAttr::get(
      IntegerType::get(element.getContext(), std::max(width, 32U)), lowest);
}

State IntegerArgMax::encode(Emitter &b, Value elements, Value positions,
                            Tally /*tally*/) const {
  Type keyType = lowestKey.getType();
  auto floatType = dyn_cast<FloatType>(element);
  if (!floatType)
    return {resize(b, elements, keyType, isUnsigned),
            getRank(b, positions, nullptr)};

  Type type = withElementType(elements.getType(), b.getIntegerType(width));
  Value bits = b.emit<arith::BitcastOp>(type, elements);
  Value highest = b.intConstant(type, llvm::maxIntN(width));
  Value isNaN = b.emit<arith::CmpIOp>(
      arith::CmpIPredicate::sgt, b.emit<arith::AndIOp>(bits, highest),
      b.intConstant(type, getHighestBits(floatType)));
  Value key =
      b.emit<arith::SelectOp>(isNaN, highest, negateNegatives(b, bits, width));
  return {resize(b, key, keyType), getRank(b, positions, isNaN)};
}

State IntegerArgMax::combine(Emitter &b, ArrayRef<State> states) const {
  if (states.size() == 1)
    return states.front();
  Values keys = getParts(states, 0);
  Value best = isUnsigned ? combineWith<arith::MaxUIOp>(b, keys)
                          : combineWith<arith::MaxSIOp>(b, keys);
  return {best, findRank(b, states, [&](Value key) {
            return b.emit<arith::CmpIOp>(arith::CmpIPredicate::eq, key, best);
          })};
}

Values IntegerArgMax::finish(Emitter &b, const State &state,
                             ValueRange /*prepared*/, Tally /*tally*/) const {
  Value value = resize(b, state[0], b.getIntegerType(width));
  if (isa<FloatType>(element))
    value = b.emit<arith::BitcastOp>(withElementType(value.getType(), element),
                                     negateNegatives(b, value, width));
  return {value, getPosition(b, state[1])};
}

std::unique_ptr<Reduction>
pool::createArgMax(const PoolSpec &spec, Type element, unsigned positionBits) {
  if (element.isF32() || element.isF64())
    return std::make_unique<FloatArgMax>(
        getMaxIdentity(element, /*isUnsigned=*/false), positionBits);
  return std::make_unique<IntegerArgMax>(element, spec.isUnsigned(),
                                         positionBits);
}
