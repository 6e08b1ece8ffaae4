//===- Index.h - Index arithmetic that folds --------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_INDEX_H
#define TOSAPOOL_LIB_SUPPORT_INDEX_H

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <limits>
#include <optional>

namespace mlir::pool {

class Emitter;

/// The least and the greatest value that a number can have.
struct Bounds {
  int64_t low = std::numeric_limits<int64_t>::min();
  int64_t high = std::numeric_limits<int64_t>::max();
};

/// A truth that is known at compile time, or else an `i1`.
class Condition {
public:
  Condition(bool truth) : truth(truth) {}
  /// With no emitter, a truth that is simply not known.
  Condition(Emitter *emitter, Value value) : emitter(emitter), value(value) {}

  /// Whether this is known at compile time to hold, or not to.
  bool isTrue() const { return truth.value_or(false); }
  bool isFalse() const { return !truth.value_or(true); }

  Condition operator!() const;
  Condition operator&(Condition other) const;
  Condition operator|(Condition other) const;

private:
  friend class Emitter;
  friend class Index;

  std::optional<bool> truth;
  Emitter *emitter = nullptr;
  Value value;
};

/// A size or a position: a constant, a run-time value, or a number of which
/// only bounds are known. Operators emit `arith` ops for the run-time part
/// alone, and nothing that the bounds decide. So one formula serves the
/// verifier, the planners and the generated code.
///
/// Nothing is expected to overflow, and bounds saturate. `verifyShapes` limits
/// static sizes so that this holds.
class Index {
public:
  Index(int64_t constant = 0) : offset(constant) {}
  /// A run-time `value`. With no emitter, it stands for any number in `bounds`,
  /// and so does whatever is computed from it.
  Index(Emitter *emitter, Value value, Bounds bounds = {});
  static Index unknown(Bounds bounds = {}) { return {nullptr, {}, bounds}; }
  /// A run-time `value` that stays one even if it is a constant op's.
  static Index opaque(Emitter &emitter, Value value);

  /// The same number, of which nothing is known unless it is constant.
  Index withoutBounds() const;

  Bounds getBounds() const {
    return isConstant() ? Bounds{offset, offset} : getShiftedBounds();
  }
  std::optional<int64_t> getConstant() const {
    return isConstant() ? std::optional(offset) : std::nullopt;
  }
  /// Each says whether this is known at compile time to be so.
  bool is(int64_t constant) const { return isConstant() && offset == constant; }
  bool isAtLeast(int64_t least) const { return getBounds().low >= least; }
  bool isAtMost(int64_t most) const { return getBounds().high <= most; }

  friend Index operator+(const Index &lhs, const Index &rhs);
  friend Index operator-(const Index &lhs, const Index &rhs);
  friend Index operator*(const Index &lhs, const Index &rhs);
  /// Division, remainder and `ceilDiv` take no negative operand.
  friend Index operator/(const Index &lhs, const Index &rhs);
  friend Index operator%(const Index &lhs, const Index &rhs);
  friend Index min(const Index &lhs, const Index &rhs);
  friend Index max(const Index &lhs, const Index &rhs);

  Condition operator<(const Index &other) const;
  Condition operator<=(const Index &other) const;
  Condition operator>(const Index &other) const;
  Condition operator>=(const Index &other) const;
  Condition equals(const Index &other) const;
  /// This where `condition` holds, and `otherwise` elsewhere.
  Index onlyIf(Condition condition, const Index &otherwise) const;

private:
  friend class Emitter;

  /// Nearly all numbers are, so the operators take that case first.
  bool isConstant() const { return baseBounds.low == baseBounds.high; }
  Bounds getShiftedBounds() const;
  Index withOffset(int64_t newOffset) const;
  bool hasBaseOf(const Index &other) const {
    return base && base == other.base;
  }
  /// Bounds on `*this - other`.
  Bounds getLead(const Index &other) const;
  /// Null if either number is unknown.
  static Emitter *getEmitter(const Index &lhs, const Index &rhs);
  template <typename OpT>
  static Index emit(const Index &lhs, const Index &rhs, Bounds bounds);
  Condition compare(arith::CmpIPredicate predicate, const Index &other) const;

  // The value is `base + offset`. Keeping the two apart lets a chain of
  // constant terms cost one op at most.
  Emitter *emitter = nullptr;
  Value base;
  Bounds baseBounds = {0, 0};
  int64_t offset = 0;
};

Index operator+(const Index &lhs, const Index &rhs);
Index operator-(const Index &lhs, const Index &rhs);
Index operator*(const Index &lhs, const Index &rhs);
Index operator/(const Index &lhs, const Index &rhs);
Index operator%(const Index &lhs, const Index &rhs);
Index min(const Index &lhs, const Index &rhs);
Index max(const Index &lhs, const Index &rhs);
Index ceilDiv(const Index &lhs, const Index &rhs);
Index clamp(const Index &index, const Index &least, const Index &most);
Index getProduct(ArrayRef<Index> factors);
/// Whether that product is at most `limit`. It does not overflow.
Condition isProductWithin(ArrayRef<Index> factors, int64_t limit);

/// The positions from `begin` up to, and without, `end`.
struct Interval {
  Index getLength() const { return end - begin; }

  Index begin, end;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_INDEX_H
