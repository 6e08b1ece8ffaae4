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

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_VIEW_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_VIEW_H

#include "Conversion/FromPoolCommon/Job.h"
#include "Conversion/PoolToVector/Memory/Placement.h"

namespace mlir::pool {

/// The flat tensor that holds the input or the results, which may be a slice of
/// it.
struct Frame {
  /// The offset of the first element, and the size of the flat tensor.
  Index origin;
  std::optional<Index> size;
  /// The room along each axis and in a pixel, where that may be more than is
  /// used.
  SmallVector<Index, 3> axes;
  std::optional<Index> inner;
  /// With channels first, the planes that are skipped after each
  /// `View::channels`.
  Index skipped;
};

struct View {
  /// Axes that only copy join `outer` or `inner`, and whole ones each other.
  static View get(const Job &job, const Placement &input,
                  const Placement &output);
  /// The same view, for planning: nothing that is computed from it is emitted.
  static View getKnown(const Job &known, const Placement &input,
                       const Placement &output);

  /// Whether the pixels of a row follow each other, in the input and in the
  /// results.
  bool hasDenseRows() const { return !from.inner && !to.inner; }
  /// Whether the rows of a plane do.
  bool hasDensePlanes() const { return from.axes.empty() && to.axes.empty(); }
  /// Whether the results are one run.
  Condition hasDenseResults() const;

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
  /// The elements from the first of an image of the input to its last.
  Index getImageSize() const;
  /// The size of the flat input, and the offset after the last result.
  Index getInputSize() const;
  Index getOutputEnd() const;

  // These take a position along each axis. Any more, at the front, are for axes
  // that the view lacks.

  Index getPlanePosition(ArrayRef<Index> spatial) const;
  Index getInputOffset(Index image, ArrayRef<Index> spatial) const;
  Index getOutputOffset(Index image, ArrayRef<Index> outputs) const;

  /// The same in a tensor that has just the shape of the result.
  Index getDenseOffset(Index image, ArrayRef<Index> outputs) const;

  Index outer;
  SmallVector<AxisGeometry, 3> axes;
  Index inner;
  /// How many of `outer` are the channels of one batch.
  Index channels = 1;
  Frame from = {}, to = {};

private:
  Index getOffset(const Frame &frame, Index AxisGeometry::*size, Index image,
                  ArrayRef<Index> spatial) const;

  AxisGeometry getFromEnd(size_t back) const {
    return back < axes.size() ? axes[axes.size() - 1 - back] : AxisGeometry();
  }
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_VIEW_H
