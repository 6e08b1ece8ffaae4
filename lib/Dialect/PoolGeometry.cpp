//===- PoolGeometry.cpp - A window laid over a whole tensor ---------------===//

#include "Dialect/PoolGeometry.h"

using namespace mlir;
using namespace mlir::pool;

PoolGeometry::PoolGeometry(Layout layout, const MixedWindow &window,
                           ArrayRef<Index> inputShape,
                           ArrayRef<Condition> validAxes)
    : layout(layout), inputShape(inputShape), outputShape(inputShape) {
  MixedWindow legal = window.getClamped();
  for (unsigned axis : llvm::seq<unsigned>(window.axes.size())) {
    unsigned dim = getSpatialDim(layout, axis);
    axes.emplace_back(legal, axis, inputShape[dim],
                      validAxes.empty() ? true : validAxes[axis]);
    outputShape[dim] = axes.back().outputSize;
  }
}

Index pool::countTaps(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                      bool countsPadding) {
  Index count = 1;
  for (auto [axis, output] : llvm::zip_equal(axes, outputs))
    count = count * (countsPadding ? axis.countTapsWithPadding(output)
                                   : axis.countTapsOnInput(output));
  return count;
}
