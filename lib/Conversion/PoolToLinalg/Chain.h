//===- Chain.h - A wide window as a chain of short ones ---------*- C++ -*-===//
//
// A window of 12 taps is 3 taps that lie 4 apart, and then 4 adjacent taps of
// that result:
//
//   x . . . x . . . x      followed by      x x x x
//
// So each stage of a chain multiplies the reach and only adds its own taps. A
// max may count a tap twice, and makes up an odd length by overlapping. A sum
// adds the taps that are left over from the input itself.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_CHAIN_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_CHAIN_H

#include "Dialect/AxisGeometry.h"

namespace mlir::pool {

/// The part of a named op's window that lies along one axis.
struct Taps {
  /// How many positions `outputs` windows read, from `first` on.
  Index getReach(Index outputs) const;

  Index count = 1;
  int64_t dilation = 1;
  int64_t stride = 1;
  /// The position of the first window's first tap.
  int64_t first = 0;
};

/// What one named op reduces.
struct Term {
  Index countTaps() const;
  /// The tensor that it reads: 0 for the chain's input, and `i + 1` for the
  /// result of stage `i`.
  unsigned source = 0;
  SmallVector<Taps, 3> axes;
};

/// One tensor of a chain, into which each of `terms` is reduced in turn.
struct Stage {
  Index countTaps() const;
  /// The taps of `term` along the innermost axis that is not just one element.
  Index countTapsAcross(const Term &term) const;
  SmallVector<Term, 1> terms;
  /// The tensor's size along each spatial axis.
  SmallVector<Index, 3> sizes;
};

using Chain = SmallVector<Stage, 4>;

/// How to split one axis of a window.
struct AxisSplit {
  unsigned numStages = 1;
  /// Whether the adjacent taps come first. They can then take the stride, which
  /// leaves the later stages less to do. If they come last, the tensors between
  /// the stages are smaller.
  bool isFineFirst = false;
};

/// How to split a window.
struct WindowSplit {
  /// One for each axis. With none, there is one named op for the whole window.
  SmallVector<AxisSplit, 3> axes;
  /// Whether a stage reduces all axes at once, and not one.
  bool isJoint = true;
};

/// The stages for the windows of `axes` over their padded input. There are none
/// if the windows cannot be split that way. The first stage may need more
/// padding after the innermost axis than the windows do.
Chain buildChain(ArrayRef<AxisGeometry> axes, const WindowSplit &split,
                 bool mayOverlap);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_CHAIN_H
