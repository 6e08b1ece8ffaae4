//===- Layouts.h - Channels-first tensors as channels-last ones -*- C++ -*-===//
//
// N x C x (spatial axes) holds the same elements in the same order as
// (N * C) x (spatial axes) x 1, so reshapes get there without a transpose.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LAYOUTS_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LAYOUTS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// The shape of `viewChannelsAsImages`.
SmallVector<Index> getShapeAsImages(ArrayRef<Index> channelsFirstShape);

/// Views each channel of each image as an image with one channel.
Value viewChannelsAsImages(Emitter &b, Value tensor,
                           ArrayRef<Index> channelsFirstShape);

/// Undoes `viewChannelsAsImages`.
Value viewImagesAsChannels(Emitter &b, Value tensor,
                           ArrayRef<Index> channelsFirstShape);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_LAYOUTS_H
