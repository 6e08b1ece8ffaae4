//===- View.cpp - A pool as the kernels see it ----------------------------===//

#include "Conversion/PoolToVector/Memory/View.h"

#include "Conversion/FromPoolCommon/Scan.h"

using namespace mlir;
using namespace mlir::pool;

static Frame getFrame(const PoolGeometry &geometry,
                      const Placement &placement) {
  Frame frame;
  if (!llvm::is_contained(placement.isCut, true))
    return frame;
  frame.size = getProduct(placement.shape);
  for (auto [size, offset] :
       llvm::zip_equal(placement.shape, placement.offsets))
    frame.origin = frame.origin * size + offset;
  if (llvm::is_contained(getSpatial<bool>(geometry.layout, placement.isCut),
                         true))
    llvm::append_range(frame.axes, geometry.getSpatial(placement.shape));
  unsigned dim = getChannelDim(geometry.layout, geometry.axes.size());
  if (!placement.isCut[dim])
    return frame;
  if (geometry.layout == Layout::ChannelsLast)
    frame.inner = placement.shape[dim];
  else if (!geometry.inputShape.front().is(1))
    frame.skipped = placement.shape[dim] - geometry.getChannels();
  return frame;
}

View View::get(const Job &job, const Placement &input,
               const Placement &output) {
  const PoolGeometry &geometry = job.geometry;
  View view = {geometry.inputShape.front(), {}, geometry.getChannels()};
  if (geometry.layout == Layout::ChannelsFirst) {
    view.channels = std::exchange(view.inner, 1);
    view.outer = view.outer * view.channels;
  }
  view.from = getFrame(geometry, input);
  view.to = getFrame(geometry, output);

  // Indices count along every axis, and a channel must be known by its place.
  unsigned channelDim = getChannelDim(geometry.layout, geometry.axes.size());
  bool keepsAxes = job.spec.getIf<ArgMaxOptions>() ||
                   job.reads(Reach::Channel) || input.isCut[channelDim] ||
                   output.isCut[channelDim];
  auto canGo = [&](const AxisGeometry &axis) {
    return axis.isCopy() && view.hasDensePlanes() &&
           (axis.inputSize.is(1) || !keepsAxes);
  };
  ArrayRef<AxisGeometry> axes = geometry.axes;
  for (; axes.size() > 1 && canGo(axes.front()); axes = axes.drop_front())
    view.outer = view.outer * axes.front().inputSize;
  for (; axes.size() > 1 && canGo(axes.back()); axes = axes.drop_back())
    view.inner = view.inner * axes.back().inputSize;

  for (const AxisGeometry &axis : axes) {
    if (!view.axes.empty() && view.hasDensePlanes() &&
        view.axes.back().isWhole().isTrue() && axis.isWhole().isTrue())
      view.axes.back() =
          AxisGeometry::getWhole(view.axes.back().inputSize * axis.inputSize);
    else
      view.axes.push_back(axis);
  }
  return view;
}

View View::getKnown(const Job &known, const Placement &input,
                    const Placement &output) {
  auto forget = [](Placement placement) {
    for (Index &number :
         llvm::concat<Index>(placement.shape, placement.offsets))
      number = Index::unknown(number.getBounds());
    return placement;
  };
  return get(known, forget(input), forget(output));
}

Condition View::hasDenseResults() const {
  if (to.axes.empty() && !to.inner && to.skipped.is(0))
    return true;
  return (getOutputEnd() - to.origin)
      .equals(getDenseOffset(outer, SmallVector<Index, 3>(axes.size())));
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

/// The last position along each axis.
static SmallVector<Index, 3> getLasts(ArrayRef<AxisGeometry> axes,
                                      Index AxisGeometry::*size) {
  return llvm::map_to_vector<3>(
      axes, [&](const AxisGeometry &axis) { return axis.*size - 1; });
}

Index View::getImageSize() const {
  if (from.axes.empty() && !from.inner)
    return getPlaneSize() * inner;
  return getInputOffset(0, getLasts(axes, &AxisGeometry::inputSize)) + inner -
         from.origin;
}

Index View::getInputSize() const {
  return from.size ? *from.size : outer * getImageSize();
}

Index View::getOutputEnd() const {
  if (!to.size)
    return getDenseOffset(outer, SmallVector<Index, 3>(axes.size()));
  return getOutputOffset(outer - 1, getLasts(axes, &AxisGeometry::outputSize)) +
         inner;
}

Index View::getPlanePosition(ArrayRef<Index> spatial) const {
  return pool::getPlanePosition(axes, spatial.take_back(axes.size()));
}

Index View::getOffset(const Frame &frame, Index AxisGeometry::*size,
                      Index image, ArrayRef<Index> spatial) const {
  // Each position has a term of its own, which loops over the others keep.
  Index step = frame.inner.value_or(inner), offset = 0;
  spatial = spatial.take_back(axes.size());
  for (size_t index : llvm::reverse(llvm::seq(axes.size()))) {
    offset = offset + spatial[index] * step;
    step = step * (frame.axes.empty() ? axes[index].*size : frame.axes[index]);
  }
  if (!frame.skipped.is(0))
    image = image + image / max(channels, 1) * frame.skipped;
  return image * step + frame.origin + offset;
}

Index View::getInputOffset(Index image, ArrayRef<Index> spatial) const {
  return getOffset(from, &AxisGeometry::inputSize, image, spatial);
}

Index View::getOutputOffset(Index image, ArrayRef<Index> outputs) const {
  return getOffset(to, &AxisGeometry::outputSize, image, outputs);
}

Index View::getDenseOffset(Index image, ArrayRef<Index> outputs) const {
  return getOffset({}, &AxisGeometry::outputSize, image, outputs);
}
