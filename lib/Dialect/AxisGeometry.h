//===- AxisGeometry.h - Window arithmetic along one axis --------*- C++ -*-===//
//
// The one copy of the formulas for output size, padding and taps. The verifier
// evaluates them on constants, and the back ends emit them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_AXISGEOMETRY_H
#define TOSAPOOL_LIB_DIALECT_AXISGEOMETRY_H

#include "Support/Index.h"
#include "TosaPool/Dialect/Pool.h"

namespace mlir::pool {

/// The tensor dimension that holds the channels.
unsigned getChannelDim(Layout layout, unsigned numAxes);
/// The tensor dimension that holds the spatial axis `axis`.
unsigned getSpatialDim(Layout layout, unsigned axis);
/// "depth", "height" or "width".
StringRef getAxisName(unsigned axis, unsigned numAxes);
/// "batch", "channel count", or the name of a spatial axis.
StringRef getDimName(Layout layout, unsigned dim, unsigned numAxes);

/// The smallest input size that gives an output. It is at least 1.
int64_t getMinInputSize(WindowAttr window, unsigned axis);

/// A window laid over an input of a given size, which is at least
/// `getMinInputSize`. Positions count from the first element of the input, so
/// padding before it is at negative ones.
class AxisGeometry {
public:
  /// An axis of size 1 under a window of one tap.
  AxisGeometry() = default;
  AxisGeometry(WindowAttr window, unsigned axis, Index inputSize);

  /// The distance from a window's first tap to just past its last.
  Index getExtent() const;
  /// The position of the first tap of the window for `output`.
  Index getStart(Index output) const { return output * stride - padBefore; }
  /// What the stride leaves of the padded input.
  Index getRemainder() const { return getSlack() % stride; }
  /// Whether ceil mode drops a window for starting past the input.
  bool dropsLastWindow() const;

  /// Whether every tap of every window is known to be on the input.
  bool isAlwaysInside() const;
  /// This axis, for code that only visits windows of which that is true.
  AxisGeometry assumeInside() const;
  /// The outputs whose windows have every tap on the input.
  Interval getInsideOutputs() const;
  /// The taps of the window for `output` that are on the input.
  Interval getTapsOnInput(Index output) const;
  Index countTapsOnInput(Index output) const;
  /// Also counts taps on padding, but not on what ceil mode adds to it.
  Index countTapsWithPadding(Index output) const;

  Index inputSize = 1;
  Index outputSize = 1;
  Index kernel = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  Index padBefore;
  Index padAfter;
  /// Padding after the input that is enough for the last window.
  Index overhang;
  /// Whether a window might have no tap on the input.
  bool mayMissInput = false;

private:
  /// How far the window can move within the padded input.
  Index getSlack() const {
    return inputSize + padBefore + padAfter - getExtent();
  }
  Index countCeilWindows() const { return ceilDiv(getSlack(), stride) + 1; }
  /// How many taps of the window for `output` lie before `position`.
  Index countTapsBefore(Index position, Index output) const;

  bool roundsUp = false;
  bool isAssumedInside = false;
};

/// The number of taps in a window over `axes`, if it is static.
std::optional<int64_t> countTaps(ArrayRef<AxisGeometry> axes);
/// The shape of a pool's result, given that of its input.
SmallVector<Index> getOutputShape(Layout layout, ArrayRef<Index> inputShape,
                                  ArrayRef<AxisGeometry> axes);
/// Lays `window` over each spatial axis of `inputShape`.
SmallVector<AxisGeometry, 3> layWindow(WindowAttr window, Layout layout,
                                       ArrayRef<Index> inputShape);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_AXISGEOMETRY_H
