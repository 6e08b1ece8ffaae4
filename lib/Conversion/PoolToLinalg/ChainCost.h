//===- ChainCost.h - Choosing the cheapest chain of named ops ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_CHAINCOST_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_CHAINCOST_H

#include "Conversion/PoolToLinalg/Chain.h"
#include "Reductions/Reduction.h"

namespace mlir::pool {

/// The split of the windows of `axes` that a vectorizing compiler runs fastest.
WindowSplit chooseSplit(ArrayRef<AxisGeometry> axes, Index channels,
                        const Reduction &reduction);

/// What `chain` puts into one result, if it reduces the windows of `axes`.
TapLimits getLimits(ArrayRef<AxisGeometry> axes, const Chain &chain);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_CHAINCOST_H
