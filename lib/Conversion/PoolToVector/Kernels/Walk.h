//===- Walk.h - Tiles in little code ----------------------------*- C++ -*-===//
//
// A tile of one window walks along a row. It reads each column once, and keeps
// in registers the windows that it has begun. The loop needs a pointer for each
// row and not for each tap, which suits a CPU with few registers.
//
//   columns    c0 c1 c2 c3 c4
//   step 0    [c0]c1 c2             gives y0, and begins y1 with c2
//   step 1          [c2]c3 c4       gives y1, and begins y2 with c4
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_WALK_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_WALK_H

#include "Conversion/PoolToVector/Plan/KernelPlan.h"

namespace mlir::pool {

/// The tile kernel, for a target whose code must be small.
PlanFn planWalkingTile;

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_WALK_H
