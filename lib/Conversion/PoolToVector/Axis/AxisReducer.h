//===- AxisReducer.h - The windows of one axis, in groups -------*- C++ -*-===//
//
// Neighboring windows share taps. Short ones share them in registers, as a
// `Span`, and long ones through scratch, as `Bands`. A kernel that reduces an
// axis into scratch, or out of it, need not know which.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_AXISREDUCER_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_AXISREDUCER_H

#include "Conversion/PoolToVector/Axis/Band.h"
#include "Conversion/PoolToVector/Axis/Span.h"

namespace mlir::pool {

struct AxisReducer {
  /// Along an axis that `isOuter`, each window takes a row of scratch.
  static AxisReducer choose(const AxisGeometry &axis, const Problem &problem,
                            bool isOuter);

  /// The lanes of a step, if a vector has `lanes`.
  int64_t getLanes(int64_t lanes) const { return lanes * vectors; }
  /// The lanes of scratch that such a step needs, along `axis`.
  Index getSpareSize(const AxisGeometry &axis, int64_t lanes) const {
    return isBand ? min(axis.outputSize, count) * getLanes(lanes) : 0;
  }
  /// The outputs from the first of a group to the next that starts a new run.
  int64_t countOutputs(const AxisGeometry &axis) const {
    return isBand ? Bands(axis, count).countOutputs() : count;
  }

  /// The windows of a group, and the vectors that go side by side.
  int64_t count = 1, vectors = 1;
  bool isBand = false;
  /// The most taps of a span that are unrolled.
  int64_t maxUnrolled = 1;
  /// For each window: the taps that it reads, and all else that it does.
  double reads = 1;
  Work work;
  /// The size of its code.
  int64_t instructions = 0;
};

/// The windows of one group.
struct WindowGroup {
  /// Emits `body` for each group of `outputs` along `axis`.
  static void forEach(const Kernel &kernel, const AxisReducer &reducer,
                      const AxisGeometry &axis, Interval outputs,
                      function_ref<void(const WindowGroup &)> body);

  /// Emits `body` for this group, with a copy for where it is off the borders
  /// if that gains anything.
  void splitOnBorder(function_ref<void(const WindowGroup &)> body) const;
  /// The output of the window `index`.
  Index getOutput(Index index) const;
  /// Gives each window's state of `lanes` to `take`, with its index. `read`
  /// gives one for a position on the input. A span may have spare windows,
  /// which come first.
  void reduce(int64_t lanes, TapLimits limits, BufferGroup &spare,
              function_ref<StateList(Index)> read,
              function_ref<void(Index, const StateList &)> take) const;

  const Kernel &kernel;
  const AxisReducer &reducer;
  /// For a band, this has only the axis and the first output.
  Span span;
  /// The windows that are not spare.
  Index size;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_AXISREDUCER_H
