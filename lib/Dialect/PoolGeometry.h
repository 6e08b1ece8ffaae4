//===- PoolGeometry.h - A window laid over a whole tensor -------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_POOLGEOMETRY_H
#define TOSAPOOL_LIB_DIALECT_POOLGEOMETRY_H

#include "Dialect/AxisGeometry.h"
#include "Dialect/Layout.h"

namespace mlir::pool {

/// All the sizes of one pool.
struct PoolGeometry {
  /// `validAxes` has `AxisGeometry`'s condition for each axis, or is empty.
  PoolGeometry(Layout layout, const MixedWindow &window,
               ArrayRef<Index> inputShape, ArrayRef<Condition> validAxes = {});

  /// The entries for the spatial axes, out of one for each dimension.
  ArrayRef<Index> getSpatial(ArrayRef<Index> dims) const {
    return pool::getSpatial(layout, dims);
  }
  Index getChannels() const {
    return inputShape[getChannelDim(layout, axes.size())];
  }

  Layout layout;
  SmallVector<Index> inputShape;
  SmallVector<AxisGeometry, 3> axes;
  SmallVector<Index> outputShape;
};

/// The shape of the results of `op`. No size is negative, even for an input
/// that is too small. Where that input is an error, the shape `forTiling` is
/// not empty either, so that there is a tile whose check fails.
SmallVector<Index> emitResultShape(Emitter &b, PoolOpInterface op,
                                   bool forTiling = false);

/// What an average divides the window for `outputs` by. It may be 0.
Index countTaps(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                bool countsPadding);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_POOLGEOMETRY_H
