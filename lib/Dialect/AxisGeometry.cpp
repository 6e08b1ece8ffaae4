//===- AxisGeometry.cpp - Window arithmetic along one axis ----------------===//

#include "Dialect/AxisGeometry.h"

using namespace mlir;
using namespace mlir::pool;

unsigned pool::getChannelDim(Layout layout, unsigned numAxes) {
  return layout == Layout::ChannelsFirst ? 1 : numAxes + 1;
}

unsigned pool::getSpatialDim(Layout layout, unsigned axis) {
  return axis + (layout == Layout::ChannelsFirst ? 2 : 1);
}

StringRef pool::getAxisName(unsigned axis, unsigned numAxes) {
  static constexpr StringLiteral kNames[] = {"depth", "height", "width"};
  return ArrayRef(kNames).take_back(numAxes)[axis];
}

StringRef pool::getDimName(Layout layout, unsigned dim, unsigned numAxes) {
  if (dim == 0)
    return "batch";
  if (dim == getChannelDim(layout, numAxes))
    return "channel count";
  return getAxisName(dim - getSpatialDim(layout, 0), numAxes);
}

/// The distance from the first of `kernel` taps to just past the last.
static Index getWindowExtent(Index kernel, int64_t dilation) {
  return (kernel - 1) * dilation + 1;
}

Index AxisGeometry::getExtent() const {
  return getWindowExtent(kernel, dilation);
}

int64_t pool::getMinInputSize(WindowAttr window, unsigned axis) {
  const WindowAxis &along = window.getAxes()[axis];
  if (!along.kernel || window.getPadding() != Padding::Explicit)
    return 1;
  Index size = getWindowExtent(*along.kernel, along.dilation) -
               along.padBefore - along.padAfter;
  if (window.getRounding() == Rounding::Ceil)
    size = size - (along.stride - 1);
  return max(size, 1).getExtent();
}

AxisGeometry::AxisGeometry(WindowAttr window, unsigned axis, Index inputSize)
    : inputSize(inputSize), kernel(inputSize) {
  const WindowAxis &along = window.getAxes()[axis];
  if (!along.kernel)
    return;
  kernel = *along.kernel;
  stride = along.stride;
  dilation = along.dilation;
  mayMissInput = dilation > 1 ||
                 std::max(along.padBefore, along.padAfter) >= *along.kernel;

  if (window.getPadding() != Padding::Explicit) {
    outputSize = ceilDiv(inputSize, stride);
    Index total = kernel.is(1)
                      ? Index(0)
                      : max(getExtent() - 1 - (inputSize - 1) % stride, 0);
    padBefore = window.getPadding() == Padding::SameUpper ? total / 2
                                                          : ceilDiv(total, 2);
    overhang = padAfter = total - padBefore;
    return;
  }

  padBefore = along.padBefore;
  overhang = padAfter = along.padAfter;
  roundsUp = window.getRounding() == Rounding::Ceil;
  if (roundsUp) {
    // The last window goes if it starts past the input, which takes a stride
    // or padding that is long against the window.
    outputSize = countCeilWindows();
    if (along.padAfter + stride > getExtent().getExtent())
      outputSize = max(outputSize - 1,
                       min(outputSize, ceilDiv(inputSize + padBefore, stride)));
  } else {
    outputSize = getSlack() / stride + 1;
  }
  // A dynamic size keeps the declared padding where that is sure to be enough.
  if (inputSize.getConstant() || (roundsUp && stride > 1))
    overhang = max(getStart(outputSize - 1) + getExtent() - inputSize, 0);
}

bool AxisGeometry::dropsLastWindow() const {
  return roundsUp && (countCeilWindows() - outputSize).is(1);
}

bool AxisGeometry::isAlwaysInside() const {
  return isAssumedInside || (padBefore.is(0) && overhang.is(0));
}

AxisGeometry AxisGeometry::assumeInside() const {
  AxisGeometry inside = *this;
  inside.isAssumedInside = true;
  return inside;
}

Interval AxisGeometry::getInsideOutputs() const {
  if (isAlwaysInside())
    return {0, outputSize};
  Index begin = min(ceilDiv(padBefore, stride), outputSize);
  Index end = max(inputSize + padBefore - getExtent() + stride, 0) / stride;
  return {begin, max(begin, end)};
}

Index AxisGeometry::countTapsBefore(Index position, Index output) const {
  Index distance = position - getStart(output);
  if (!mayMissInput)
    return min(kernel, distance);
  return min(kernel, ceilDiv(max(distance, 0), dilation));
}

Interval AxisGeometry::getTapsOnInput(Index output) const {
  Interval taps = {0, kernel};
  if (isAlwaysInside())
    return taps;
  if (!padBefore.is(0))
    taps.begin = ceilDiv(max(0 - getStart(output), 0), dilation);
  if (!overhang.is(0))
    taps.end = countTapsBefore(inputSize, output);
  return taps;
}

Index AxisGeometry::countTapsOnInput(Index output) const {
  auto [begin, end] = getTapsOnInput(output);
  return mayMissInput ? max(end - begin, 0) : end - begin;
}

Index AxisGeometry::countTapsWithPadding(Index output) const {
  if (isAlwaysInside() || max(overhang - padAfter, 0).is(0))
    return kernel;
  return countTapsBefore(inputSize + padAfter, output);
}

std::optional<int64_t> pool::countTaps(ArrayRef<AxisGeometry> axes) {
  int64_t taps = 1;
  for (const AxisGeometry &axis : axes) {
    std::optional<int64_t> kernel = axis.kernel.getConstant();
    if (!kernel)
      return std::nullopt;
    taps *= *kernel;
  }
  return taps;
}

SmallVector<AxisGeometry, 3> pool::layWindow(WindowAttr window, Layout layout,
                                             ArrayRef<Index> inputShape) {
  SmallVector<AxisGeometry, 3> axes;
  for (unsigned axis : llvm::seq<unsigned>(window.getAxes().size()))
    axes.emplace_back(window, axis, inputShape[getSpatialDim(layout, axis)]);
  return axes;
}

SmallVector<Index> pool::getOutputShape(Layout layout,
                                        ArrayRef<Index> inputShape,
                                        ArrayRef<AxisGeometry> axes) {
  SmallVector<Index> shape(inputShape);
  for (auto [axis, geometry] : llvm::enumerate(axes))
    shape[getSpatialDim(layout, axis)] = geometry.outputSize;
  return shape;
}
