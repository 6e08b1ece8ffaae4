//===- Emitter.h - A builder for one pool's lowering ------------*- C++ -*-===//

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

/// Builds the ops that stand for one pool, at that pool's location. It folds as
/// it goes, emits each constant once, and in the end erases what went unused,
/// so that the result needs no canonicalizer.
class Emitter : public ImplicitLocOpBuilder {
public:
  /// Emits at the insertion point of `builder`.
  Emitter(OpBuilder &builder, Location loc);
  // An `Index` points to its emitter.
  Emitter(const Emitter &) = delete;
  Emitter &operator=(const Emitter &) = delete;

  /// Creates or folds an op that has one result.
  template <typename OpT, typename... Args>
  Value emit(Args &&...args) {
    return shareIfConstant(createOrFold<OpT>(std::forward<Args>(args)...));
  }

  /// Creates a pure binary op, unless this block already has it.
  template <typename OpT>
  Value emitOnce(Value lhs, Value rhs) {
    Value &value =
        binaries[{getInsertionBlock(), TypeID::get<OpT>(), lhs, rhs}];
    if (!value)
      value = OpT::create(*this, lhs, rhs);
    return value;
  }

  /// A constant of `type`, which is a scalar or a vector of `scalar`'s type.
  Value constant(Type type, TypedAttr scalar);
  Value intConstant(Type type, int64_t value);
  Value floatConstant(Type type, double value);

  /// Extends or truncates a scalar or vector to other elements of its kind.
  Value resize(Value value, Type elementType, bool isUnsigned = false);
  /// `index` as an integer or a float.
  Value convert(Index index, Type type);
  Value compare(arith::CmpIPredicate predicate, Index lhs, Index rhs);

  Value materialize(Index index);
  SmallVector<Value> materialize(ArrayRef<Index> indices);
  /// Attributes for constants and values for the rest.
  SmallVector<OpFoldResult> getMixed(ArrayRef<Index> indices);
  SmallVector<Index> wrap(ValueRange values);

  SmallVector<Index> getShape(Value tensor);
  Value emptyTensor(ArrayRef<Index> shape, Type elementType);
  /// Casts to a type that differs in how static it is.
  Value castTensor(Value tensor, Type type);
  /// Merges the axes `first` and `first + 1`.
  Value mergeAxes(Value tensor, unsigned first);
  /// Splits the axis `first` in two, which gives `shape`.
  Value splitAxis(Value tensor, unsigned first, ArrayRef<Index> shape);

  /// Erases what was emitted for nothing, and replaces `op`.
  void replace(RewriterBase &rewriter, Operation *op, ValueRange results);

private:
  Value shareIfConstant(Value value);

  Block *homeBlock;
  /// The op before the first one emitted, or null.
  Operation *predecessor = nullptr;
  /// Constants go after this op, ahead of everything else emitted.
  Operation *lastConstant = nullptr;
  llvm::SmallDenseMap<Attribute, Value, 16> constants;
  llvm::SmallDenseMap<std::pair<Value, int64_t>, Value, 8> sums;
  DenseMap<std::tuple<Block *, TypeID, Value, Value>, Value> binaries;
};

/// `type`, a scalar or a shaped type, with other elements.
Type withElementType(Type type, Type elementType);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_EMITTER_H
