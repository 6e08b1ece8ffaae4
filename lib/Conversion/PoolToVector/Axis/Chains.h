//===- Chains.h - Long sums, a block at a time ------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_CHAINS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_CHAINS_H

#include "Conversion/PoolToVector/Axis/StateBuilder.h"

namespace mlir::pool {

/// How to cut a nest of loops over taps into blocks, each of which is summed in
/// narrow lanes and then added to a wide total.
struct Chains {
  /// The most taps in a block.
  static constexpr int64_t kMaxTaps = 128;

  /// For loops of at most `maxCounts` steps over a `window`. In the end,
  /// `lanesFolded` lanes are combined into one.
  static Chains plan(const Reduction &reduction, TapLimits window,
                     ArrayRef<int64_t> maxCounts, int64_t lanesFolded);

  /// Reduces the taps in `ranges`. `reduceBlock` gives a list of `lanes` for
  /// one block, in any types.
  StateList
  reduce(const StateBuilder &builder, ArrayRef<Interval> ranges,
         ArrayRef<int64_t> lanes,
         function_ref<StateList(ArrayRef<Interval>)> reduceBlock) const;

  /// The taps of a block along each loop. Empty if one block holds them all.
  SmallVector<Index, 3> blockSizes;
  /// The limits of one lane of one block, of all its lanes, and of a whole
  /// window.
  TapLimits block, folded, window;
};

/// The most taps that a window has on the input, along each of `axes`.
SmallVector<int64_t, 3> getMaxTaps(ArrayRef<AxisGeometry> axes);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_CHAINS_H
