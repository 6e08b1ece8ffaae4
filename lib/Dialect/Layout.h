//===- Layout.h - Where a pool's tensors keep what --------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_LAYOUT_H
#define TOSAPOOL_LIB_DIALECT_LAYOUT_H

#include "TosaPool/Dialect/Pool.h"

namespace mlir::pool {

/// The tensor dimension that holds the channels.
unsigned getChannelDim(Layout layout, unsigned numAxes);
/// The tensor dimension that holds the spatial axis `axis`.
unsigned getSpatialDim(Layout layout, unsigned axis);
/// The layout in which the spatial axes are exactly `dims`, if there is one.
std::optional<Layout> findLayout(ArrayRef<unsigned> dims, unsigned rank);

/// "depth", "height" or "width".
StringRef getAxisName(unsigned axis, unsigned numAxes);
/// "batch", "channel count", or the name of a spatial axis.
StringRef getDimName(Layout layout, unsigned dim, unsigned numAxes);

/// The entries for the spatial axes, out of one for each dimension.
template <typename T>
ArrayRef<T> getSpatial(Layout layout, ArrayRef<T> dims) {
  return dims.slice(getSpatialDim(layout, 0), dims.size() - 2);
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_LAYOUT_H
