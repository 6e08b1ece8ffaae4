//===- Bridges.h - Between Torch's values and builtin ones ------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_BRIDGES_H
#define TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_BRIDGES_H

#include "Support/Emitter.h"

namespace mlir::pool {

constexpr StringLiteral kToBuiltinTensor = "torch_c.to_builtin_tensor";
constexpr StringLiteral kFromBuiltinTensor = "torch_c.from_builtin_tensor";
constexpr StringLiteral kToI64 = "torch_c.to_i64";
constexpr StringLiteral kFromI64 = "torch_c.from_i64";

/// Whether `op`, which may be null, is a well-formed bridge called `name`.
bool isBridge(Operation *op, StringRef name);

/// The value of `type` that a bridge made `value` from, or null.
Value findBuiltin(Value value, Type type);

/// `value`, a Torch tensor or int, as a builtin `type`.
Value toBuiltin(Emitter &b, Value value, Type type);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_BRIDGES_H
