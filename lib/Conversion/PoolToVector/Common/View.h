//===- View.h - A pool as the kernels see it --------------------*- C++ -*-===//
//
// Both layouts are one flat run of
//
//   outer x (one to three axes) x inner
//
// Channels last has N outside and C inside. Channels first has N * C outside
// and 1 inside. The `inner` elements of one position are a pixel.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_VIEW_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_VIEW_H

#include "Conversion/FromPoolCommon/Job.h"

namespace mlir::pool {

struct View {
  /// Axes that only copy join `outer` or `inner`, and whole ones each other.
  static View get(const Job &job);

  /// Whether each axis has one window, over all of it.
  Condition isGlobal() const;
  /// The same of the last two axes alone.
  Condition coversPlanes() const;
  /// This view with those two as one, for code that runs only if so.
  View mergePlanes() const;

  /// The last axis, and the two before it. An axis that the view lacks has one
  /// tap over one element.
  const AxisGeometry &getColumns() const { return axes.back(); }
  AxisGeometry getRows() const { return getFromEnd(1); }
  AxisGeometry getDepth() const { return getFromEnd(2); }

  /// The pixels of one image.
  Index getPlaneSize() const;
  Index getImageSize() const { return getPlaneSize() * inner; }
  Index getInputSize() const { return outer * getImageSize(); }
  Index getOutputSize() const;

  // These take a position along each axis. Any more, at the front, are for axes
  // that the view lacks.

  Index getPlanePosition(ArrayRef<Index> spatial) const;
  Index getInputOffset(Index image, ArrayRef<Index> spatial) const;
  Index getOutputOffset(Index image, ArrayRef<Index> outputs) const;

  Index outer;
  SmallVector<AxisGeometry, 3> axes;
  Index inner;

private:
  AxisGeometry getFromEnd(size_t back) const {
    return back < axes.size() ? axes[axes.size() - 1 - back] : AxisGeometry();
  }
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_VIEW_H
