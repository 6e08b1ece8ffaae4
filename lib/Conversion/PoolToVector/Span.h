//===- Span.h - Reducing neighbouring windows along one axis ----*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_SPAN_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_SPAN_H

#include "Conversion/PoolToVector/Loops.h"
#include "Conversion/PoolToVector/Reduction.h"

namespace mlir::pool {

/// Vectors that are reduced side by side.
using Bundle = SmallVector<Value>;

/// The windows of `count` neighbouring outputs along one axis. They are reduced
/// together, so that taps which they share are read and combined once.
///
/// The last span of an axis may run past the last output. Its spare windows
/// read valid memory and give junk. They are mapped onto the last output, so
/// results must be stored from the last window to the first.
struct Span {
  Span(const AxisGeometry &axis, Index first, int64_t count = 1);

  /// The output of the window `index`.
  Index getOutput(int64_t index) const;

  /// Gives a bundle of `types` for each window. `read` gives one for a position
  /// on the input. More than `maxUnrolled` shared taps are read in a loop.
  SmallVector<Bundle> reduce(Emitter &b, const Reduction &reduction,
                             ArrayRef<VectorType> types, int64_t maxUnrolled,
                             function_ref<Bundle(Index)> read) const;

  AxisGeometry axis;
  Index first;
  int64_t count;
  bool mayOverrun;
};

/// How many windows along `axis`, up to `limit`, are worth reducing together.
int64_t getSpanLength(const AxisGeometry &axis, int64_t limit);

/// Emits `body` twice: for `span` where it is inside, with no clamps and a
/// constant divisor, and for where it is on a border.
void splitOnBorder(Emitter &b, const Span &span, ArrayRef<Buffer *> buffers,
                   function_ref<void(const Span &)> body);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_SPAN_H
