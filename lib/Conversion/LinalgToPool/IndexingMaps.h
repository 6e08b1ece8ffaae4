//===- IndexingMaps.h - The window in a linalg op's maps --------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_LINALGTOPOOL_INDEXINGMAPS_H
#define TOSAPOOL_LIB_CONVERSION_LINALGTOPOOL_INDEXINGMAPS_H

#include "Dialect/MixedWindow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::pool {

/// How the loops of a linalg op slide a window over its first input. It may
/// lack dimensions of size 1 that a pool has.
struct LinalgWindow {
  static std::optional<LinalgWindow> read(linalg::LinalgOp op);

  /// The axes, with any dynamic kernel made by `b`, or unknown if that is null.
  SmallVector<MixedAxis, 3> getAxes(Emitter *b) const;
  /// The shape of the input and of the result, as a pool has them.
  SmallVector<Index> getInputShape(ArrayRef<Index> own) const;
  SmallVector<Index> getResultShape(ArrayRef<Index> own) const;

  /// One dimension of the input.
  struct Dim {
    int64_t stride = 1, dilation = 1;
    /// Its dimension in the window operand and in the result, if it has one.
    std::optional<unsigned> tap, output;
  };

  Layout layout = Layout::ChannelsLast;
  Value window;
  SmallVector<Dim> dims;
  /// The first dimension that is an axis, how many there are, and how many of
  /// size 1 a pool has in front.
  unsigned first = 0, numAxes = 0, numMissing = 0;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_LINALGTOPOOL_INDEXINGMAPS_H
