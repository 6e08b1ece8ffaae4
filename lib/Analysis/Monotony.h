//===- Monotony.h - Whether a map keeps an order ----------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_ANALYSIS_MONOTONY_H
#define TOSAPOOL_LIB_ANALYSIS_MONOTONY_H

#include "Support/ScalarMap.h"

namespace mlir::pool {

/// What a map does to the order of its elements, in each channel.
struct Monotony {
  /// Whether the result never falls, or else never rises, as the element rises.
  SmallVector<bool> isRising;
  /// The least result, other than NaN.
  SmallVector<TypedAttr> least;
};

/// Proves that `map` is monotonic in each channel, that it keeps NaN and makes
/// none, and that both zeros give equal results. Its inputs must be constants.
/// The flags say how integers are ordered, as elements and as results.
std::optional<Monotony> proveMonotonic(const ScalarMap &map, bool takesUnsigned,
                                       bool givesUnsigned);

/// Negative, zero or positive, as `lhs` is below, equal to or above `rhs`.
/// Neither is NaN.
int compareScalars(TypedAttr lhs, TypedAttr rhs, bool isUnsigned = false);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_ANALYSIS_MONOTONY_H
