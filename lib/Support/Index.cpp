//===- Index.cpp - Index arithmetic that folds ----------------------------===//

#include "Support/Index.h"

#include "Support/Emitter.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::pool {

using Predicate = arith::CmpIPredicate;

static int64_t getLimit(bool isNegative) {
  return isNegative ? Bounds().low : Bounds().high;
}

static int64_t addSaturating(int64_t lhs, int64_t rhs) {
  int64_t sum = 0;
  return llvm::AddOverflow(lhs, rhs, sum) ? getLimit(lhs < 0) : sum;
}

static int64_t subtractSaturating(int64_t lhs, int64_t rhs) {
  int64_t rest = 0;
  return llvm::SubOverflow(lhs, rhs, rest) ? getLimit(lhs < 0) : rest;
}

static int64_t multiplySaturating(int64_t lhs, int64_t rhs) {
  int64_t product = 0;
  return llvm::MulOverflow(lhs, rhs, product) ? getLimit((lhs < 0) != (rhs < 0))
                                              : product;
}

static Bounds add(Bounds lhs, Bounds rhs) {
  return {addSaturating(lhs.low, rhs.low), addSaturating(lhs.high, rhs.high)};
}

static Bounds subtract(Bounds lhs, Bounds rhs) {
  return {subtractSaturating(lhs.low, rhs.high),
          subtractSaturating(lhs.high, rhs.low)};
}

static Bounds multiply(Bounds lhs, Bounds rhs) {
  auto [low, high] = std::minmax({multiplySaturating(lhs.low, rhs.low),
                                  multiplySaturating(lhs.low, rhs.high),
                                  multiplySaturating(lhs.high, rhs.low),
                                  multiplySaturating(lhs.high, rhs.high)});
  return {low, high};
}

static Bounds raiseTo(Bounds bounds, int64_t least) {
  return {std::max(bounds.low, least), std::max(bounds.high, least)};
}

Condition Condition::operator!() const {
  if (truth)
    return !*truth;
  if (!emitter)
    return *this;
  return {emitter, emitter->emit<arith::XOrIOp>(
                       value, emitter->materialize(Condition(true)))};
}

Condition Condition::operator&(Condition other) const {
  if (isFalse() || other.isTrue())
    return *this;
  if (isTrue() || other.isFalse())
    return other;
  if (!emitter || !other.emitter)
    return {nullptr, {}};
  return {emitter, emitter->emitOnce<arith::AndIOp>(value, other.value)};
}

Condition Condition::operator|(Condition other) const {
  if (isTrue() || other.isFalse())
    return *this;
  if (isFalse() || other.isTrue())
    return other;
  if (!emitter || !other.emitter)
    return {nullptr, {}};
  return {emitter, emitter->emitOnce<arith::OrIOp>(value, other.value)};
}

Index::Index(Emitter *emitter, Value value, Bounds bounds) {
  if (std::optional<int64_t> constant =
          value ? getConstantIntValue(value) : std::nullopt) {
    offset = *constant;
  } else if (bounds.low == bounds.high) {
    offset = bounds.low;
  } else {
    this->emitter = emitter;
    base = value;
    baseBounds = bounds;
  }
}

Index Index::opaque(Emitter &emitter, Value value) {
  Index index = unknown();
  index.emitter = &emitter;
  index.base = value;
  return index;
}

Index Index::withoutBounds() const {
  Index loose = *this;
  if (!getConstant())
    loose.baseBounds = {};
  return loose;
}

Bounds Index::getShiftedBounds() const {
  return add(baseBounds, {offset, offset});
}

Index Index::withOffset(int64_t newOffset) const {
  Index result = *this;
  result.offset = newOffset;
  return result;
}

Bounds Index::getLead(const Index &other) const {
  if (hasBaseOf(other))
    return subtract({offset, offset}, {other.offset, other.offset});
  return subtract(getBounds(), other.getBounds());
}

Emitter *Index::getEmitter(const Index &lhs, const Index &rhs) {
  if (lhs.isConstant())
    return rhs.emitter;
  return rhs.isConstant() || rhs.emitter ? lhs.emitter : nullptr;
}

template <typename OpT>
Index Index::emit(const Index &lhs, const Index &rhs, Bounds bounds) {
  Emitter *b = getEmitter(lhs, rhs);
  if (!b || bounds.low == bounds.high)
    return unknown(bounds);
  // A commutative op is canonical with its constant on the right.
  bool swaps =
      OpT::template hasTrait<OpTrait::IsCommutative>() && lhs.isConstant();
  Value left = b->materialize(swaps ? rhs : lhs);
  return {b, b->emitOnce<OpT>(left, b->materialize(swaps ? lhs : rhs)), bounds};
}

Index operator+(const Index &lhs, const Index &rhs) {
  int64_t offset = addSaturating(lhs.offset, rhs.offset);
  if (lhs.isConstant() || rhs.isConstant())
    return (lhs.isConstant() ? rhs : lhs).withOffset(offset);
  return Index::emit<arith::AddIOp>(lhs.withOffset(0), rhs.withOffset(0),
                                    add(lhs.baseBounds, rhs.baseBounds)) +
         offset;
}

Index operator-(const Index &lhs, const Index &rhs) {
  int64_t offset = subtractSaturating(lhs.offset, rhs.offset);
  if (lhs.hasBaseOf(rhs))
    return offset;
  if (rhs.isConstant())
    return lhs.withOffset(offset);
  if (lhs.isConstant())
    return Index::emit<arith::SubIOp>(offset, rhs.withOffset(0),
                                      lhs.getLead(rhs));
  return Index::emit<arith::SubIOp>(lhs.withOffset(0), rhs.withOffset(0),
                                    subtract(lhs.baseBounds, rhs.baseBounds)) +
         offset;
}

Index operator*(const Index &lhs, const Index &rhs) {
  if (lhs.isConstant())
    return rhs.isConstant() ? multiplySaturating(lhs.offset, rhs.offset)
                            : rhs * lhs;
  if (rhs.is(1))
    return lhs;
  // Scaled apart, neighbouring positions go on sharing one base.
  if (rhs.isConstant() && lhs.offset != 0)
    return lhs.withOffset(0) * rhs + multiplySaturating(lhs.offset, rhs.offset);
  return Index::emit<arith::MulIOp>(lhs, rhs,
                                    multiply(lhs.getBounds(), rhs.getBounds()));
}

Index operator/(const Index &lhs, const Index &rhs) {
  if (rhs.is(1))
    return lhs;
  Bounds top = raiseTo(lhs.getBounds(), 0),
         bottom = raiseTo(rhs.getBounds(), 1);
  if (lhs.isConstant() && rhs.isConstant())
    return top.low / bottom.low;
  return Index::emit<arith::DivUIOp>(
      lhs, rhs, {top.low / bottom.high, top.high / bottom.low});
}

Index operator%(const Index &lhs, const Index &rhs) {
  Bounds top = raiseTo(lhs.getBounds(), 0),
         bottom = raiseTo(rhs.getBounds(), 1);
  if (lhs.isConstant() && rhs.isConstant())
    return top.low % bottom.low;
  if (top.high < bottom.low)
    return lhs;
  return Index::emit<arith::RemUIOp>(lhs, rhs,
                                     {0, std::min(top.high, bottom.high - 1)});
}

Index min(const Index &lhs, const Index &rhs) {
  if (Bounds lead = lhs.getLead(rhs); lead.high <= 0 || lead.low >= 0)
    return lead.high <= 0 ? lhs : rhs;
  Bounds left = lhs.getBounds(), right = rhs.getBounds();
  return Index::emit<arith::MinSIOp>(
      lhs, rhs,
      {std::min(left.low, right.low), std::min(left.high, right.high)});
}

Index max(const Index &lhs, const Index &rhs) {
  if (Bounds lead = lhs.getLead(rhs); lead.high <= 0 || lead.low >= 0)
    return lead.low >= 0 ? lhs : rhs;
  Bounds left = lhs.getBounds(), right = rhs.getBounds();
  return Index::emit<arith::MaxSIOp>(
      lhs, rhs,
      {std::max(left.low, right.low), std::max(left.high, right.high)});
}

Index ceilDiv(const Index &lhs, const Index &rhs) {
  return (lhs + rhs - 1) / rhs;
}

Index clamp(const Index &index, const Index &least, const Index &most) {
  return min(max(index, least), most);
}

Index getProduct(ArrayRef<Index> factors) {
  Index product = 1;
  for (Index factor : factors)
    product = product * factor;
  return product;
}

Condition Index::compare(Predicate predicate, const Index &other) const {
  Emitter *b = getEmitter(*this, other);
  if (!b)
    return {nullptr, {}};
  Value left = b->materialize(*this);
  return {b,
          b->emitOnce<arith::CmpIOp>(left, b->materialize(other), predicate)};
}

Condition Index::operator<(const Index &other) const {
  auto [low, high] = getLead(other);
  return high < 0 || low >= 0 ? high < 0 : compare(Predicate::slt, other);
}

Condition Index::operator>=(const Index &other) const {
  auto [low, high] = getLead(other);
  return high < 0 || low >= 0 ? low >= 0 : compare(Predicate::sge, other);
}

Condition Index::operator>(const Index &other) const { return other < *this; }

Condition Index::operator<=(const Index &other) const { return other >= *this; }

Condition Index::equals(const Index &other) const {
  auto [low, high] = getLead(other);
  if (high < 0 || low > 0)
    return false;
  return low == high ? true : compare(Predicate::eq, other);
}

Index Index::onlyIf(Condition condition, const Index &otherwise) const {
  if (condition.truth)
    return *condition.truth ? *this : otherwise;
  Bounds bounds = {std::min(getBounds().low, otherwise.getBounds().low),
                   std::max(getBounds().high, otherwise.getBounds().high)};
  Emitter *b = condition.emitter;
  if (!b)
    return unknown(bounds);
  SmallVector<Value> choices = b->materialize({*this, otherwise});
  return {b, b->emit<arith::SelectOp>(condition.value, choices[0], choices[1]),
          bounds};
}

Condition isProductWithin(ArrayRef<Index> factors, int64_t limit) {
  Condition isWithin = true;
  Index product = 1;
  for (Index factor : factors) {
    Index room = limit / max(product, 1);
    isWithin = isWithin & (factor <= room);
    product = product * min(factor, room);
  }
  return isWithin;
}

} // namespace mlir::pool
