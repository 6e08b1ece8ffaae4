//===- AxisTile.h - Some of the windows along one axis ----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_AXISTILE_H
#define TOSAPOOL_LIB_DIALECT_AXISTILE_H

#include "Dialect/AxisGeometry.h"

namespace mlir::pool {

/// A run of outputs along one axis, as a pool on a slice of the input.
///
///     . . | x x x x x x x | .      three windows of three taps, at a stride of
///     2 0 1   2                      the first tile is window 0: a pad of 2,
///     and one element
///           0 1 2                  the second is windows 1 and 2, with no
///           padding
///               0 1 2
struct AxisTile {
  /// All of the axis, with explicit padding.
  AxisTile(const MixedWindow &whole, unsigned axis,
           const AxisGeometry &geometry);

  /// Narrows the tile to `outputs`. The last tile reaches to the end of the
  /// padding, and so it rounds, and fails its checks, as the whole pool would.
  void narrow(Rounding rounding, const AxisGeometry &geometry,
              Interval outputs);

  MixedAxis window;
  Interval input;
  /// Whether all its windows might lie on padding.
  bool mayBeEmpty = false;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_AXISTILE_H
