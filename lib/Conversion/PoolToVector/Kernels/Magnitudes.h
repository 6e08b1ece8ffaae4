//===- Magnitudes.h - Whether squares fit an f32 ----------------*- C++ -*-===//
//
// The square of an `f32` may need an `f64`, which halves the lanes and makes
// each root several times slower. Where windows are close and overlap, it pays
// to look first whether any does.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_MAGNITUDES_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_MAGNITUDES_H

#include "Conversion/PoolToVector/Kernels/Kernel.h"

namespace mlir::pool {

/// Whether `job` is such a norm.
bool gainsFromModerateInput(const Job &job, const View &view);

/// Whether each element that the kernel's task reads is zero, or has a square
/// that can be summed in `f32`.
Condition isInputModerate(const Kernel &kernel);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_MAGNITUDES_H
