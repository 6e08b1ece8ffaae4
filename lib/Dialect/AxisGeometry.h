//===- AxisGeometry.h - Window arithmetic along one axis --------*- C++ -*-===//
//
// The one copy of the formulas for output size, padding and taps. The verifier
// and the planners evaluate them, and the back ends emit them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_AXISGEOMETRY_H
#define TOSAPOOL_LIB_DIALECT_AXISGEOMETRY_H

#include "Dialect/MixedWindow.h"

namespace mlir::pool {

/// The smallest input size that gives an output. Where padding alone would give
/// one, and for a whole axis, it is below 1.
Index getMinInputSize(const MixedWindow &window, unsigned axis);

/// A window laid over an input of a given size. Positions count from the first
/// element of the input, so padding before it is at negative ones.
///
///   pad_before |     input     | overhang
///      . .     | x x x x x x x | .
///      0 1       2                    window 0: only tap 2 is on the input
///                0 1 2                window 1, at a stride of 2
class AxisGeometry {
public:
  /// An axis of size 1 under a window of one tap.
  AxisGeometry() = default;
  /// The numbers of `window` are legal. If the input is too small for it,
  /// `isValid` must be false; a kernel then has no windows.
  AxisGeometry(const MixedWindow &window, unsigned axis, Index inputSize,
               Condition isValid = true);
  /// One window over all of `inputSize`.
  static AxisGeometry getWhole(Index inputSize);

  /// The distance from a window's first tap to just past its last.
  Index getExtent() const;
  /// The position of the first tap of the window for `output`.
  Index getStart(Index output) const;
  /// The position of the tap `tap` of that window.
  Index getPosition(Index output, Index tap) const {
    return getStart(output) + tap * dilation;
  }
  /// What the stride leaves of the padded input.
  Index getRemainder() const { return getSlack() % stride; }
  /// Whether ceil mode drops a window for starting past the input.
  bool dropsLastWindow() const;
  /// Whether there is one window, and its taps are the elements of the input.
  Condition isWhole() const;
  /// Whether each window is one element, and each element one window.
  bool isCopy() const;

  /// Whether every tap of every window is known to be on the input.
  bool isAlwaysInside() const;
  /// Whether some window might hold no element of the input.
  bool mayHaveEmptyWindow() const {
    return mayBeEmpty || (mayMissInput && !isAlwaysInside());
  }
  /// This axis, for code that only visits windows of which that is true.
  AxisGeometry assumeInside() const;
  /// Outputs whose windows all have `kernel` taps on the input. An adaptive
  /// axis has none.
  Interval getInsideOutputs() const;
  /// The taps of the window for `output` that are on the input.
  Interval getTapsOnInput(Index output) const;
  Index countTapsOnInput(Index output) const;
  /// Also counts taps on padding, but not on what ceil mode adds to it.
  Index countTapsWithPadding(Index output) const;
  /// The same windows, less the taps that lie on padding in all of them.
  AxisGeometry clip() const;

  Index inputSize = 1;
  Index outputSize = 1;
  /// For an adaptive axis, a bound on the length of its windows.
  Index kernel = 1;
  Index stride = 1;
  Index dilation = 1;
  Index padBefore;
  Index padAfter;
  /// Padding after the input that is enough for the last window.
  Index overhang;
  /// Whether the windows share out the input, and so have no one stride.
  bool isAdaptive = false;
  /// Whether a window that reaches the padding might have no tap on the input.
  bool mayMissInput = false;
  /// Whether the input might be empty, and still have windows.
  bool mayBeEmpty = false;
  /// Whether ceil mode might drop a window for starting past the input.
  bool mayDropLast = false;

private:
  /// How far the window can move within the padded input.
  Index getSlack() const {
    return inputSize + padBefore + padAfter - getExtent();
  }
  /// The number of windows, before ceil mode drops any.
  Index countWindows() const;
  Index getLeastOverhang() const;
  /// The number of taps of the window for `output`, wherever they lie.
  Index countTaps(Index output) const;
  /// How many of those lie before `position`.
  Index countTapsBefore(Index position, Index output) const;

  bool isStatedWhole = false;
  bool roundsUp = false;
  bool isAssumedInside = false;
};

/// The kernel that gives the same windows as `outputs` adaptive ones over
/// `inputSize`, if there is one.
std::optional<MixedAxis> findRegularAxis(int64_t inputSize, int64_t outputs);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_AXISGEOMETRY_H
