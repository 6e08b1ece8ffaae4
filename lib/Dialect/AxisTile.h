//===- AxisTile.h - Some of the windows along one axis ----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_AXISTILE_H
#define TOSAPOOL_LIB_DIALECT_AXISTILE_H

#include "Dialect/AxisGeometry.h"

namespace mlir::pool {

/// A run of outputs along one axis, as a pool on a slice of the input. For
/// three windows of three taps at a stride of 2, the first tile might be window
/// 0, with a pad of 2 and one element, and the second the other two, with no
/// pad.
///
///     . . | x x x x x
///     0 1   2
///           0 1 2
///               0 1 2
struct AxisTile {
  /// All of the axis, with explicit padding.
  AxisTile(const MixedWindow &whole, unsigned axis,
           const AxisGeometry &geometry);

  /// Narrows the tile to `outputs`. The last tile reaches to the end of the
  /// padding, and so it rounds, and fails its checks, as the whole pool would.
  /// A tile that `isEmpty` has no input and no padding.
  void narrow(Rounding rounding, const AxisGeometry &geometry, Interval outputs,
              Condition isEmpty);

  MixedAxis window;
  Interval input;
  /// Whether all its windows might lie on padding.
  bool mayBeEmpty = false;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_AXISTILE_H
