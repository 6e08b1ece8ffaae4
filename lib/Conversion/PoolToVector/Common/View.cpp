//===- View.cpp - A pool as the kernels see it ----------------------------===//

#include "Conversion/PoolToVector/Common/View.h"

#include "Conversion/FromPoolCommon/Scan.h"

using namespace mlir;
using namespace mlir::pool;

View View::get(const Job &job) {
  const PoolGeometry &geometry = job.geometry;
  View view = {geometry.inputShape.front(), {}, geometry.getChannels()};
  if (geometry.layout == Layout::ChannelsFirst)
    view.outer = view.outer * std::exchange(view.inner, 1);

  // Indices count along every axis.
  auto canGo = [&](const AxisGeometry &axis) {
    return axis.isCopy() &&
           (axis.inputSize.is(1) || !job.spec.getIf<ArgMaxOptions>());
  };
  ArrayRef<AxisGeometry> axes = geometry.axes;
  for (; axes.size() > 1 && canGo(axes.front()); axes = axes.drop_front())
    view.outer = view.outer * axes.front().inputSize;
  for (; axes.size() > 1 && canGo(axes.back()); axes = axes.drop_back())
    view.inner = view.inner * axes.back().inputSize;

  for (const AxisGeometry &axis : axes) {
    if (!view.axes.empty() && view.axes.back().isWhole().isTrue() &&
        axis.isWhole().isTrue())
      view.axes.back() =
          AxisGeometry::getWhole(view.axes.back().inputSize * axis.inputSize);
    else
      view.axes.push_back(axis);
  }
  return view;
}

Condition View::isGlobal() const {
  return getDepth().isWhole() & coversPlanes();
}

Condition View::coversPlanes() const {
  Condition coversRows = getRows().isWhole();
  return coversRows & getColumns().isWhole();
}

View View::mergePlanes() const {
  View merged = *this;
  merged.axes.resize(axes.size() == 3 ? 1 : 0);
  // The kernel is the size, and is more often static.
  merged.axes.push_back(
      AxisGeometry::getWhole(getRows().kernel * getColumns().kernel));
  return merged;
}

Index View::getPlaneSize() const {
  Index size = 1;
  for (const AxisGeometry &axis : axes)
    size = size * axis.inputSize;
  return size;
}

Index View::getOutputSize() const {
  return getOutputOffset(outer, SmallVector<Index, 3>(axes.size()));
}

Index View::getPlanePosition(ArrayRef<Index> spatial) const {
  return pool::getPlanePosition(axes, spatial.take_back(axes.size()));
}

Index View::getInputOffset(Index image, ArrayRef<Index> spatial) const {
  return (image * getPlaneSize() + getPlanePosition(spatial)) * inner;
}

Index View::getOutputOffset(Index image, ArrayRef<Index> outputs) const {
  Index pixel = image;
  for (auto [axis, output] :
       llvm::zip_equal(axes, outputs.take_back(axes.size())))
    pixel = pixel * axis.outputSize + output;
  return pixel * inner;
}
