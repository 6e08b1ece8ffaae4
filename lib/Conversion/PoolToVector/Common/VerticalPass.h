//===- VerticalPass.h - Reducing all but the last axis ----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_VERTICALPASS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_VERTICALPASS_H

#include "Conversion/PoolToVector/Common/Kernel.h"
#include "Conversion/PoolToVector/Common/Span.h"

namespace mlir::pool {

/// Reduces the one window of `depth`. `read` gives a state of `lanes` for a
/// depth on the input.
StateList reduceDepth(const Kernel &kernel, const Span &depth, int64_t lanes,
                      TapLimits limits, function_ref<StateList(Index)> read);

/// A few rows of outputs in one image, which a kernel with scratch is at.
struct RowBlock {
  /// Reduces the depth and the rows of each window. `read` gives one state of
  /// `lanes` for a depth and a row on the input.
  SmallVector<StateList>
  reduce(const Kernel &kernel, int64_t lanes, TapLimits limits,
         function_ref<StateList(Index, Index)> read) const;

  /// The same for a run of the rows, whose offset counts elements of a row.
  SmallVector<StateList> reduceRun(const Kernel &kernel, Chunk run,
                                   TapLimits limits) const;

  Index image;
  Span depth, rows;
  int64_t maxUnrolled;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_VERTICALPASS_H
