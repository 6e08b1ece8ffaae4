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

SmallVector<Index> pool::emitResultShape(Emitter &b, PoolOpInterface op,
                                         bool forTiling) {
  PoolSpec spec = PoolSpec::read(op, &b);
  SmallVector<Index> input = getShape(b, op.getInput());
  SmallVector<Condition, 3> fits;
  for (unsigned axis : llvm::seq<unsigned>(spec.window.axes.size())) {
    Index &size = input[getSpatialDim(spec.layout, axis)];
    Index least = spec.getLeastInput(axis);
    // Left plain, the size of a result can be proved equal to that of the
    // input.
    bool mayBeNegative =
        spec.window.padding == Padding::Explicit &&
        !least.isAtMost(spec.window.axes[axis].stride.is(1) ? 1 : 0);
    if (spec.allowsEmpty)
      fits.push_back(size >= least);
    else if (mayBeNegative || forTiling)
      size = max(size, least);
  }
  SmallVector<Index> shape =
      PoolGeometry(spec.layout, spec.window, input, fits).outputShape;
  for (auto [size, stated] :
       llvm::zip_equal(shape, getShape(op.getOutput().getType().getShape())))
    if (stated.getConstant())
      size = stated;
  return shape;
}
