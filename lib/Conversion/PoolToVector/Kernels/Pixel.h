//===- Pixel.h - One pixel, by loops over its taps --------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_PIXEL_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_PIXEL_H

#include "Conversion/PoolToVector/Axis/Chains.h"
#include "Conversion/PoolToVector/Kernels/Kernel.h"

namespace mlir::pool {

struct PixelPlan {
  static PixelPlan get(const Problem &problem);

  /// Computes the channels of the kernel's task for the pixel `outputs`.
  void emit(const Kernel &kernel, Index image, ArrayRef<Index> outputs) const;

  Chains chains;
  int64_t lanes = 1;
  /// Vectors side by side hide the latency of each step, and read runs that are
  /// long enough to be prefetched.
  int64_t group = 1;
  /// About how many vectors a step of the innermost loop reads.
  int64_t stepReads = 1;
  Tail tail = Tail::Shorter;
  /// The size of its code.
  int64_t instructions = 0;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_PIXEL_H
