//===- Layouts.cpp - Channels-first tensors as channels-last ones ---------===//

#include "Conversion/FromPoolCommon/Layouts.h"

using namespace mlir;
using namespace mlir::pool;

SmallVector<Index> pool::getShapeAsImages(ArrayRef<Index> channelsFirstShape) {
  SmallVector<Index> shape(channelsFirstShape.drop_front());
  shape.front() = channelsFirstShape[0] * channelsFirstShape[1];
  shape.push_back(1);
  return shape;
}

Value pool::viewChannelsAsImages(Emitter &b, Value tensor,
                                 ArrayRef<Index> channelsFirstShape) {
  SmallVector<Index> shape = getShapeAsImages(channelsFirstShape);
  return b.splitAxis(b.mergeAxes(tensor, 0), shape.size() - 2, shape);
}

Value pool::viewImagesAsChannels(Emitter &b, Value tensor,
                                 ArrayRef<Index> channelsFirstShape) {
  return b.splitAxis(b.mergeAxes(tensor, channelsFirstShape.size() - 2), 0,
                     channelsFirstShape);
}
