//===- Band.h - Many windows that share most taps ---------------*- C++ -*-===//
//
// One pass goes back from the end of the first window, and keeps what it has
// at the start of each. Another goes on from that end. Nothing is subtracted,
// so an infinity or a NaN reaches only its own windows.
//
//   window 0   b b b b b b          b: from the pass back
//   window 1     b b b b b f        f: from the pass forward
//   window 2       b b b b f f      8 reads, against 18 apart
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_BAND_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_BAND_H

#include "Conversion/PoolToVector/Kernels/Kernel.h"

namespace mlir::pool {

/// The windows of one axis, in bands. A band has windows whose taps lie on one
/// grid: under a dilation, those are not neighbors.
class Bands {
public:
  /// The vectors to reduce side by side, to hide the latency of the chains.
  static constexpr int64_t kVectors = 2;

  /// With fewer steps of taps than this, the passes cost more than they save.
  static constexpr int64_t kMinSteps = 5;

  /// What each window takes besides its reads, and the size of the code.
  static constexpr Work kWork = {1, 0, 1, 1, 0, 6};
  static constexpr int64_t kInstructions = 120;
  /// How many windows along `axis` a band should have, or 1 if none pays. Along
  /// an axis that `isOuter`, each takes a row or a plane of scratch.
  static int64_t chooseCount(const AxisGeometry &axis, bool isOuter);
  /// The taps that each of `count` such windows reads.
  static double estimateReads(const AxisGeometry &axis, int64_t count);

  Bands(const AxisGeometry &axis, int64_t count);

  /// Emits `body` for each band of `outputs`, with its first output and its
  /// number of windows.
  void forEach(Emitter &b, Interval outputs,
               function_ref<void(Index, Index)> body) const;
  /// The outputs from the first of a band to the first of the next on the same
  /// grid.
  int64_t countOutputs() const { return count * spacing; }
  /// The output of the window `index` of the band at `first`.
  Index getOutput(Index first, Index index) const {
    return first + index * spacing;
  }

  /// Reduces `windows` windows of the band at `first`, and gives each to `take`
  /// with its index. `read` gives a state of `lanes` for a position on the
  /// input. `scratch` has room for `count` of those.
  void reduce(const Kernel &kernel, Index first, Index windows, int64_t lanes,
              TapLimits limits, BufferGroup &scratch,
              function_ref<StateList(Index)> read,
              function_ref<void(Index, const StateList &)> take) const;

  /// The most windows of a band. A short run-time kernel has fewer.
  int64_t count;

private:
  AxisGeometry axis;
  /// From one window of a band to the next: the outputs, and the taps.
  int64_t spacing = 1, step = 1;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_BAND_H
