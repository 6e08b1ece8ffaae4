//===- ArgMaxReduction.cpp - A max, and where it is -----------------------===//
//
// The state is a key, which sorts as the element does, and a rank, which breaks
// ties. As the rules for ties are in the rank, taps combine in any order:
//
//   tap           key                      rank (unsigned)
//   NaN           the highest integer      2^31 + position       the last wins
//   a number      in order, with -0 = 0    2^31 - 1 - position   the first wins
//   padding       the lowest number's      0                     never wins
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/OrderKey.h"
#include "Conversion/FromPoolCommon/Reduction.h"
#include "Support/Elements.h"

using namespace mlir;
using namespace mlir::pool;

using Predicate = arith::CmpIPredicate;

/// Maps sign and magnitude to two's complement, and back.
static Value negateNegatives(Emitter &b, Value bits, unsigned width) {
  Type type = bits.getType();
  Value isNegative =
      b.emit<arith::CmpIOp>(Predicate::slt, bits, b.intConstant(type, 0));
  Value negated =
      b.emit<arith::SubIOp>(b.intConstant(type, llvm::minIntN(width)), bits);
  return b.emit<arith::SelectOp>(isNegative, negated, bits);
}

namespace {

class ArgMax final : public Reduction {
public:
  ArgMax(Type element, bool isUnsigned, unsigned rankWidth)
      : element(element), width(element.getIntOrFloatBitWidth()),
        isUnsigned(isUnsigned),
        keyType(IntegerType::get(element.getContext(), std::max(width, 32U))),
        rankType(IntegerType::get(element.getContext(), rankWidth)) {}

  SmallVector<TypedAttr, 2> getIdentities(Tally /*tally*/) const override {
    int64_t lowest = isUnsigned ? 0 : llvm::minIntN(width);
    if (auto floatType = dyn_cast<FloatType>(element))
      lowest = -getHighestBits(floatType);
    return {IntegerAttr::get(keyType, lowest), IntegerAttr::get(rankType, 0)};
  }
  bool isIdempotent() const override { return true; }
  Type getPositionType() const override { return rankType; }

  State encode(Emitter &b, Value elements, Value positions,
               Tally /*tally*/) const override;
  State combine(Emitter &b, ArrayRef<State> states) const override;
  Values finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                Tally /*tally*/) const override;

private:
  Value flipRank(Emitter &b, Value rank) const {
    return b.emit<arith::XOrIOp>(
        rank,
        b.intConstant(rank.getType(), llvm::maxIntN(rankType.getWidth())));
  }

  Type element;
  unsigned width;
  bool isUnsigned;
  IntegerType keyType, rankType;
};

} // namespace

State ArgMax::encode(Emitter &b, Value elements, Value positions,
                     Tally /*tally*/) const {
  Value rank = flipRank(b, positions);
  auto floatType = dyn_cast<FloatType>(element);
  if (!floatType)
    return {resize(b, elements, keyType, isUnsigned), rank};

  Type type = withElementType(elements.getType(), b.getIntegerType(width));
  Value bits = b.emit<arith::BitcastOp>(type, elements);
  Value highest = b.intConstant(type, llvm::maxIntN(width));
  Value isNaN = b.emit<arith::CmpIOp>(
      Predicate::sgt, b.emit<arith::AndIOp>(bits, highest),
      b.intConstant(type, getHighestBits(floatType)));
  Value key =
      b.emit<arith::SelectOp>(isNaN, highest, negateNegatives(b, bits, width));
  return {resize(b, key, keyType),
          b.emit<arith::XOrIOp>(rank, resize(b, isNaN, rankType))};
}

State ArgMax::combine(Emitter &b, ArrayRef<State> states) const {
  if (states.size() == 1)
    return states.front();
  Values keys = getParts(states, 0);
  Value best = isUnsigned ? combineWith<arith::MaxUIOp>(b, keys)
                          : combineWith<arith::MaxSIOp>(b, keys);
  Values ranks = llvm::map_to_vector(states, [&](const State &state) {
    return b.emit<arith::SelectOp>(
        b.emit<arith::CmpIOp>(Predicate::eq, state[0], best), state[1],
        b.intConstant(state[1].getType(), 0));
  });
  return {best, combineWith<arith::MaxUIOp>(b, ranks)};
}

Values ArgMax::finish(Emitter &b, const State &state, ValueRange /*prepared*/,
                      Tally /*tally*/) const {
  Value value = resize(b, state[0], b.getIntegerType(width));
  if (isa<FloatType>(element))
    value = b.emit<arith::BitcastOp>(withElementType(value.getType(), element),
                                     negateNegatives(b, value, width));

  Value rank = state[1];
  Type type = rank.getType();
  Value wasNaN = b.emit<arith::ShRSIOp>(
      rank, b.intConstant(type, rankType.getWidth() - 1));
  Value isEmpty =
      b.emit<arith::CmpIOp>(Predicate::eq, rank, b.intConstant(type, 0));
  // All ones is -1, the position of a window with no input.
  return {value,
          b.emit<arith::OrIOp>(flipRank(b, b.emit<arith::XOrIOp>(rank, wasNaN)),
                               resize(b, isEmpty, rankType))};
}

std::unique_ptr<Reduction>
pool::createArgMax(const PoolSpec &spec, Type element, unsigned positionBits) {
  return std::make_unique<ArgMax>(element, spec.isUnsigned(), positionBits);
}
