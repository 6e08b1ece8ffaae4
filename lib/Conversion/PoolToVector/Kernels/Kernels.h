//===- Kernels.h - The list of kernels --------------------------*- C++ -*-===//
//
// Each has a file of its own, which opens with a picture of it.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNELS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNELS_H

#include "Conversion/PoolToVector/Plan/KernelPlan.h"

namespace mlir::pool {

// Lanes run along the channels or the planes, along a row of outputs, or along
// the taps of one window.
PlanFn planTile, planStrip, planLoop, planSweep;
PlanFn planRoll, planLine;
PlanFn planFold;

/// Of two that cost the same, the first is taken.
inline constexpr PlanFn *kKernels[] = {planRoll, planLine,  planSweep, planFold,
                                       planTile, planStrip, planLoop};

/// The last resort, which has no lanes and takes anything.
PlanFn planScalar;

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNELS_H
