//===- Index.h - Index arithmetic that folds --------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_INDEX_H
#define TOSAPOOL_LIB_SUPPORT_INDEX_H

#include "mlir/IR/OpDefinition.h"

#include <optional>

namespace mlir::pool {

class Emitter;

/// A size or a position, known at compile time or at run time. Operators on it
/// emit `arith` ops for the run-time part alone, so one formula serves both the
/// verifier and the generated code.
///
/// Folding wraps, as the ops would. `verifyShapes` bounds static sizes so that
/// no formula overflows.
class Index {
public:
  Index(int64_t constant = 0) : offset(constant) {}
  Index(Emitter &emitter, Value value);

  std::optional<int64_t> getConstant() const;
  /// Whether this is known at compile time to be `constant`.
  bool is(int64_t constant) const { return getConstant() == constant; }
  /// The extent as a shaped type spells it.
  int64_t getExtent() const;

  friend Index operator+(Index lhs, Index rhs);
  friend Index operator-(Index lhs, Index rhs);
  friend Index operator*(Index lhs, Index rhs);
  /// Division, remainder and `ceilDiv` take no negative operand.
  friend Index operator/(Index lhs, Index rhs);
  friend Index operator%(Index lhs, Index rhs);
  friend Index min(Index lhs, Index rhs);
  friend Index max(Index lhs, Index rhs);

private:
  friend class Emitter;

  Index withOffset(uint64_t newOffset) const;
  template <typename OpT>
  static Index emit(Index lhs, Index rhs);

  // The value is `base + offset`. Keeping the two apart lets a chain of
  // constant terms cost one op at most.
  Emitter *emitter = nullptr;
  Value base;
  int64_t offset = 0;
};

Index operator+(Index lhs, Index rhs);
Index operator-(Index lhs, Index rhs);
Index operator*(Index lhs, Index rhs);
Index operator/(Index lhs, Index rhs);
Index operator%(Index lhs, Index rhs);
Index min(Index lhs, Index rhs);
Index max(Index lhs, Index rhs);
Index ceilDiv(Index lhs, Index rhs);

/// The positions from `begin` up to, and without, `end`.
struct Interval {
  Index begin, end;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_INDEX_H
