//===- Index.cpp - Index arithmetic that folds ----------------------------===//

#include "Support/Index.h"

#include "Support/Emitter.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::pool {

Index::Index(Emitter &emitter, Value value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value)) {
    offset = *constant;
    return;
  }
  this->emitter = &emitter;
  base = value;
}

std::optional<int64_t> Index::getConstant() const {
  return base ? std::nullopt : std::optional(offset);
}

int64_t Index::getExtent() const {
  return getConstant().value_or(ShapedType::kDynamic);
}

Index Index::withOffset(uint64_t newOffset) const {
  Index result = *this;
  result.offset = static_cast<int64_t>(newOffset);
  return result;
}

template <typename OpT>
Index Index::emit(Index lhs, Index rhs) {
  // A commutative op is canonical with its constant on the right.
  if (OpT::template hasTrait<OpTrait::IsCommutative>() && !lhs.base)
    std::swap(lhs, rhs);
  Emitter &b = lhs.base ? *lhs.emitter : *rhs.emitter;
  Value left = b.materialize(lhs);
  Value right = b.materialize(rhs);
  return {b, b.emitOnce<OpT>(left, right)};
}

Index operator+(Index lhs, Index rhs) {
  uint64_t offset = static_cast<uint64_t>(lhs.offset) + rhs.offset;
  if (!lhs.base || !rhs.base)
    return (lhs.base ? lhs : rhs).withOffset(offset);
  return Index::emit<arith::AddIOp>(lhs.withOffset(0), rhs.withOffset(0))
      .withOffset(offset);
}

Index operator-(Index lhs, Index rhs) {
  uint64_t offset = static_cast<uint64_t>(lhs.offset) - rhs.offset;
  if (lhs.base == rhs.base)
    return Index().withOffset(offset);
  if (!rhs.base)
    return lhs.withOffset(offset);
  if (!lhs.base)
    return Index::emit<arith::SubIOp>(lhs.withOffset(offset),
                                      rhs.withOffset(0));
  return Index::emit<arith::SubIOp>(lhs.withOffset(0), rhs.withOffset(0))
      .withOffset(offset);
}

Index operator*(Index lhs, Index rhs) {
  if (lhs.is(0) || rhs.is(1))
    return lhs;
  if (rhs.is(0) || lhs.is(1))
    return rhs;
  if (!lhs.base && !rhs.base)
    return lhs.withOffset(static_cast<uint64_t>(lhs.offset) * rhs.offset);
  return Index::emit<arith::MulIOp>(lhs, rhs);
}

Index operator/(Index lhs, Index rhs) {
  if (lhs.is(0) || rhs.is(1))
    return lhs;
  if (!lhs.base && !rhs.base)
    return lhs.offset / rhs.offset;
  return Index::emit<arith::DivUIOp>(lhs, rhs);
}

Index operator%(Index lhs, Index rhs) {
  if (lhs.is(0) || rhs.is(1))
    return 0;
  if (!lhs.base && !rhs.base)
    return lhs.offset % rhs.offset;
  return Index::emit<arith::RemUIOp>(lhs, rhs);
}

Index min(Index lhs, Index rhs) {
  if (lhs.base == rhs.base)
    return lhs.offset < rhs.offset ? lhs : rhs;
  return Index::emit<arith::MinSIOp>(lhs, rhs);
}

Index max(Index lhs, Index rhs) {
  if (lhs.base == rhs.base)
    return lhs.offset > rhs.offset ? lhs : rhs;
  return Index::emit<arith::MaxSIOp>(lhs, rhs);
}

Index ceilDiv(Index lhs, Index rhs) { return (lhs + rhs - 1) / rhs; }

} // namespace mlir::pool
