//===- Pool.h - The pool dialect --------------------------------*- C++ -*-===//

#ifndef TOSAPOOL_DIALECT_POOL_H
#define TOSAPOOL_DIALECT_POOL_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include <optional>

namespace mlir {
class PatternRewriter;
} // namespace mlir

namespace mlir::pool {

/// A window along one spatial axis. A number that is `ShapedType::kDynamic` is
/// an operand of the op.
struct WindowAxis {
  /// The number of taps, or none for a window as long as the axis.
  std::optional<int64_t> kernel;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t padBefore = 0;
  int64_t padAfter = 0;
  /// With no `kernel`, the number of windows that share the axis.
  int64_t outputs = 1;
};

bool operator==(const WindowAxis &lhs, const WindowAxis &rhs);
// NOLINTNEXTLINE(readability-identifier-naming): LLVM's hashing looks it up.
llvm::hash_code hash_value(const WindowAxis &axis);

namespace detail {
void upgradeVersion1(Operation *op);
} // namespace detail

/// Upgrades an op that was stored in version 1 of the format. MLIR calls no
/// hook on text, nor on bytecode that has no version, so this trait does it,
/// ahead of every check.
template <typename ConcreteType>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility)
struct UpgradesVersion1 : OpTrait::TraitBase<ConcreteType, UpgradesVersion1> {
  static LogicalResult verifyTrait(Operation *op) {
    detail::upgradeVersion1(op);
    return success();
  }
};

} // namespace mlir::pool

#include "TosaPool/Dialect/PoolDialect.h.inc"
#include "TosaPool/Dialect/PoolEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "TosaPool/Dialect/PoolAttributes.h.inc"

#include "TosaPool/Dialect/PoolInterfaces.h.inc"

#define GET_OP_CLASSES
#include "TosaPool/Dialect/PoolOps.h.inc"

#endif // TOSAPOOL_DIALECT_POOL_H
