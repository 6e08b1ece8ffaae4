//===- Constants.h - Reading constant scalars and tensors -------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_ANALYSIS_CONSTANTS_H
#define TOSAPOOL_LIB_ANALYSIS_CONSTANTS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Value.h"

namespace mlir::pool {

/// The `IntegerAttr` or `FloatAttr` that `value` is, or that each element of it
/// is. Null if that is not known at compile time.
TypedAttr getUniformConstant(Value value);

/// Whether `scalar`, which may be null, is an integer or float zero.
bool isZero(TypedAttr scalar);

/// The elements of a constant tensor, or null.
DenseElementsAttr getConstantElements(Value value);

/// The elements of a constant tensor of integers, or of a constant shape.
std::optional<SmallVector<int64_t>> getConstantIntegers(Value value);

/// The value that loses every max: -inf, or else the lowest value of `type`.
TypedAttr getMaxIdentity(Type type, bool isUnsigned = false);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_ANALYSIS_CONSTANTS_H
