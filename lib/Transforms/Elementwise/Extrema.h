//===- Extrema.h - A ReLU as one instruction --------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_EXTREMA_H
#define TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_EXTREMA_H

#include "Support/ScalarMap.h"

namespace mlir::pool {

/// Spells each max or min of a float and a constant as one op that may give
/// either zero, which is one instruction. The result of `map` changes at most
/// in the sign of a zero.
ScalarMap relaxExtrema(const ScalarMap &map);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_EXTREMA_H
