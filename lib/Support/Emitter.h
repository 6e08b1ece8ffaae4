//===- Emitter.h - A builder that leaves nothing dead -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_EMITTER_H
#define TOSAPOOL_LIB_SUPPORT_EMITTER_H

#include "Support/Index.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir {
class RewriterBase;
} // namespace mlir

namespace mlir::pool {

/// Builds the ops that stand for one op, at that op's location. It folds as it
/// goes, emits each constant once, and in the end erases what went unused, so
/// that the result needs no canonicalizer.
class Emitter : public ImplicitLocOpBuilder, private OpBuilder::Listener {
public:
  /// Emits at the insertion point of `builder`, and tells its listener.
  Emitter(OpBuilder &builder, Location loc);
  // An `Index` points to its emitter.
  Emitter(const Emitter &) = delete;
  Emitter &operator=(const Emitter &) = delete;

  /// Creates or folds an op that has one result.
  template <typename OpT, typename... Args>
  Value emit(Args &&...args) {
    return shareIfConstant(createOrFold<OpT>(std::forward<Args>(args)...));
  }

  /// Creates a pure binary op, unless an equal one is in scope. A comparison
  /// takes its `predicate` too.
  template <typename OpT, typename... Predicate>
  Value emitOnce(Value lhs, Value rhs, Predicate... predicate) {
    Value &value =
        findBinary({TypeID::get<OpT>(), (0 + ... + static_cast<int>(predicate)),
                    lhs, rhs});
    if (!value)
      value = OpT::create(*this, predicate..., lhs, rhs);
    return value;
  }

  /// Runs `body` with the insertion point at the end of `block`, which is, or
  /// will be, nested at the present one.
  void emitIn(Block *block, function_ref<void()> body);

  /// A constant of `type`, which is a scalar or a vector of `scalar`'s type.
  Value constant(Type type, TypedAttr scalar);
  Value intConstant(Type type, int64_t value);
  Value floatConstant(Type type, double value);

  Value materialize(Condition condition);
  Value materialize(Index index);
  SmallVector<Value> materialize(ArrayRef<Index> indices);
  /// Attributes for constants and values for the rest.
  SmallVector<OpFoldResult> getMixed(ArrayRef<Index> indices);

  /// Erases what was emitted for nothing, other than `kept`.
  void eraseUnused(RewriterBase &rewriter, ValueRange kept);
  /// Does that, and replaces `op`. A result that has no use may be replaced by
  /// null.
  void replace(RewriterBase &rewriter, Operation *op, ValueRange results);

  /// The values of the live `Buffer`s, which loops thread through themselves.
  SmallVector<Value *> buffers;

private:
  using Binary = std::tuple<TypeID, int, Value, Value>;

  void notifyOperationInserted(Operation *op, InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator previousPosition) override;

  Value shareIfConstant(Value value);
  /// The op in scope, or else the place for one in this block.
  Value &findBinary(const Binary &binary);

  OpBuilder::Listener *outerListener;
  /// Constants go here, ahead of everything else emitted.
  InsertPoint constantsEnd;
  bool hasEmittedAtHome = false;
  /// The blocks around the insertion point, from the first one inwards.
  SmallVector<Block *> scope;
  SmallVector<Operation *, 64> created;
  llvm::SmallDenseMap<Attribute, Value, 16> constants;
  llvm::SmallDenseMap<std::pair<Block *, Binary>, Value, 32> binaries;
};

/// A builder at the end of `block`, which need not be in any op.
OpBuilder buildIn(Block &block, Location loc);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_EMITTER_H
