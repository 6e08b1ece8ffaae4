//===- Casts.h - Conversions of scalars and vectors -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_CASTS_H
#define TOSAPOOL_LIB_SUPPORT_CASTS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// `type`, a scalar or a shaped type, with other elements.
Type withElementType(Type type, Type elementType);

/// `f32`, or `f64` for `f64`. CPUs compute in nothing narrower.
FloatType getWideFloatType(Type element);

/// Extends or truncates a scalar or vector to other elements of its kind.
Value resize(Emitter &b, Value value, Type elementType,
             bool isUnsigned = false);

/// A scalar or vector of signed integers or indices, as other integers or as
/// floats.
Value convert(Emitter &b, Value integers, Type elementType);
Value convert(Emitter &b, Index index, Type type);

/// The bits of a scalar or vector, as other elements of the same width.
Value bitcast(Emitter &b, Value value, Type elementType);

/// Stretches `value` to the shape of `like`, unless it has it.
Value broadcastLike(Emitter &b, Value value, Type like);

/// A vector of these integers of `width` bits.
Value getLaneConstants(Emitter &b, ArrayRef<int64_t> values, unsigned width);

/// A mask of which `offsets` are in `range`, for use on lanes of `width` bits.
/// The range lies between 0 and one past the last offset.
Value getLanesWithin(Emitter &b, ArrayRef<int64_t> offsets, Interval range,
                     unsigned width);
/// The `i32` vector 0, 1, 2 and so on.
Value getLaneNumbers(Emitter &b, int64_t lanes);

/// Divides `i32`s from 0 up to `most` by positive ones, rounding down. CPUs
/// divide vectors only as floats, or by a constant.
Value divideLanes(Emitter &b, Value dividend, Value divisor, int64_t most);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_CASTS_H
