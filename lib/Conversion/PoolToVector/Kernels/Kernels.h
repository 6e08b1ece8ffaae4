//===- Kernels.h - The list of kernels --------------------------*- C++ -*-===//
//
// Each kernel has a file of its own, which opens with a picture of its work.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNELS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNELS_H

#include "Conversion/PoolToVector/Plan/KernelPlan.h"

namespace mlir::pool {

// Lanes run along the channels or the planes, along a row of outputs, or along
// the taps of one window.
PlanFn planTile, planWalk, planStrip, planLoop, planSweep;
PlanFn planRoll, planLine;
PlanFn planFold;

/// Each by its name. Of two that cost the same, the first is taken.
inline constexpr std::pair<StringLiteral, PlanFn *> kKernels[] = {
    {"roll", planRoll},   {"line", planLine}, {"sweep", planSweep},
    {"fold", planFold},   {"tile", planTile}, {"walk", planWalk},
    {"strip", planStrip}, {"loop", planLoop}};

/// The last resort, which has no lanes and takes anything.
std::unique_ptr<KernelPlan> planScalar(StringRef reason);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_KERNELS_H
