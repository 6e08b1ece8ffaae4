//===- PoolGeometry.cpp - A window laid over a whole tensor ---------------===//

#include "Dialect/PoolGeometry.h"
#include "Dialect/PoolSpec.h"
#include "Support/Tensors.h"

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

SmallVector<Index> pool::emitResultShape(Emitter &b, PoolOpInterface op) {
  PoolSpec spec = PoolSpec::read(op, &b);
  SmallVector<Index> input = getShape(b, op.getInput());
  SmallVector<Condition, 3> fits;
  if (spec.allowsEmpty)
    for (auto [axis, size] :
         llvm::enumerate(getSpatial<Index>(spec.layout, input)))
      fits.push_back(size >= spec.getLeastInput(axis));
  return PoolGeometry(spec.layout, spec.window, input, fits).outputShape;
}
