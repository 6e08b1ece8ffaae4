//===- Slice.h - The depth of a window, out of the way ----------*- C++ -*-===//
//
// A kernel that works on rows and columns sees a volume as slices, in which the
// depth of each window is already reduced. A shallow window is reduced as it is
// read, and deep ones a band at a time, into planes of scratch.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_SLICE_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_SLICE_H

#include "Conversion/PoolToVector/Axis/Span.h"
#include "Conversion/PoolToVector/Kernels/Kernel.h"

namespace mlir::pool {

/// One depth of the outputs of one image.
struct Slice {
  /// The state of a `run` that starts after the pixel `y`, `x` of the input.
  StateList read(Index y, Index x, Chunk run, TapLimits limits) const;

  const Kernel &kernel;
  Index image;
  Span depth;
  /// If the slice is in scratch, that scratch, and where it starts.
  const BufferGroup *planes = nullptr;
  Index start = 0;
};

struct SlicePlan {
  /// `isAlongRow` says that the kernel's runs may hold several pixels.
  static SlicePlan get(const Problem &problem, bool isAlongRow);

  /// The work for one column of a row of outputs, which reads a slice `rows`
  /// times.
  Work estimateWork(const View &view, double rows) const;
  /// The lanes of the planes of scratch.
  Index getPlanesSize(const View &view) const;
  Index getScratchBytes(const Problem &problem) const;
  /// Emits `body` for each slice of `images` in the kernel's task.
  void forEach(const Kernel &kernel, Interval images,
               function_ref<void(const Slice &)> body) const;

  /// The slices of a band, or 1 for no scratch.
  int64_t count = 1;
  int64_t lanes = 1;
  bool isAlongRow = false;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_SLICE_H
