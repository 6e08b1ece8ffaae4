//===- AxisGeometry.cpp - Window arithmetic along one axis ----------------===//

#include "Dialect/AxisGeometry.h"

using namespace mlir;
using namespace mlir::pool;

static Index getWindowExtent(Index kernel, Index dilation) {
  return (kernel - 1) * dilation + 1;
}

Index pool::getMinInputSize(const MixedWindow &window, unsigned axis) {
  const MixedAxis &along = window.axes[axis];
  if (!along.kernel)
    return 0;
  if (window.padding != Padding::Explicit)
    return 1;
  Index size = getWindowExtent(*along.kernel, along.dilation) -
               along.padBefore - along.padAfter;
  return window.rounding == Rounding::Ceil ? size - (along.stride - 1) : size;
}

AxisGeometry AxisGeometry::getWhole(Index inputSize) {
  AxisGeometry whole;
  whole.inputSize = whole.kernel = inputSize;
  whole.isStatedWhole = true;
  return whole;
}

AxisGeometry::AxisGeometry(const MixedWindow &window, unsigned axis,
                           Index inputSize, Condition isValid)
    : inputSize(inputSize), kernel(inputSize) {
  const MixedAxis &along = window.axes[axis];
  if (!along.kernel) {
    isStatedWhole = along.outputs.is(1);
    isAdaptive = !isStatedWhole;
    if (isAdaptive) {
      outputSize = along.outputs.getConstant()
                       ? along.outputs
                       : along.outputs.onlyIf(isValid, 1);
      kernel = min(inputSize, ceilDiv(inputSize, max(outputSize, 1)) + 1);
    }
    return;
  }
  kernel = *along.kernel;
  stride = along.stride;
  dilation = along.dilation;
  mayMissInput = !dilation.is(1) || std::max(along.padBefore.getBounds().high,
                                             along.padAfter.getBounds().high) >=
                                        kernel.getBounds().low;

  if (window.padding != Padding::Explicit) {
    outputSize = ceilDiv(inputSize, stride).onlyIf(isValid, 0);
    Index total = max(getExtent() - 1 - (inputSize - 1) % stride, 0);
    padBefore =
        window.padding == Padding::SameUpper ? total / 2 : ceilDiv(total, 2);
    overhang = padAfter = total - padBefore;
    return;
  }

  padBefore = along.padBefore;
  overhang = padAfter = along.padAfter;
  roundsUp = window.rounding == Rounding::Ceil && !stride.is(1);
  // The last window goes if it starts past the input, which takes a stride or
  // padding that is long against the window.
  mayDropLast = window.rounding == Rounding::Ceil &&
                !(padAfter + stride - getExtent()).isAtMost(0);
  outputSize = countWindows();
  if (mayDropLast)
    outputSize = max(outputSize - 1,
                     min(outputSize, ceilDiv(inputSize + padBefore, stride)));
  outputSize = outputSize.onlyIf(isValid, 0);
  // A dynamic size keeps the declared padding where that is sure to be enough.
  if (outputSize.getConstant() || roundsUp)
    overhang = getLeastOverhang();
}

Index AxisGeometry::countWindows() const {
  Index steps = roundsUp ? ceilDiv(getSlack(), stride) : getSlack() / stride;
  return steps + 1;
}

Index AxisGeometry::getLeastOverhang() const {
  return max(getStart(outputSize - 1) + getExtent() - inputSize, 0);
}

Index AxisGeometry::getExtent() const {
  return getWindowExtent(kernel, dilation);
}

Index AxisGeometry::getStart(Index output) const {
  if (isAdaptive)
    return output * inputSize / max(outputSize, 1);
  return output * stride - padBefore;
}

Index AxisGeometry::countTaps(Index output) const {
  if (!isAdaptive)
    return kernel;
  return ceilDiv((output + 1) * inputSize, max(outputSize, 1)) -
         getStart(output);
}

bool AxisGeometry::dropsLastWindow() const {
  return !isAdaptive && (countWindows() - outputSize).is(1);
}

Condition AxisGeometry::isWhole() const {
  if (isStatedWhole || isAdaptive || !dilation.is(1))
    return isStatedWhole;
  return kernel.equals(inputSize) & outputSize.equals(1) & padBefore.equals(0) &
         padAfter.equals(0);
}

bool AxisGeometry::isCopy() const {
  return !isAdaptive && kernel.is(1) && stride.is(1) &&
         dilation.getConstant() && padBefore.is(0) && padAfter.is(0);
}

bool AxisGeometry::isAlwaysInside() const {
  return isAssumedInside || (padBefore.is(0) && overhang.is(0));
}

AxisGeometry AxisGeometry::assumeInside() const {
  AxisGeometry inside = *this;
  inside.isAssumedInside = true;
  inside.mayBeEmpty = false;
  return inside;
}

Interval AxisGeometry::getInsideOutputs() const {
  if (isAdaptive)
    return {0, 0};
  if (isAlwaysInside())
    return {0, outputSize};
  Index begin = min(ceilDiv(padBefore, stride), outputSize);
  Index end = max(inputSize + padBefore - getExtent() + stride, 0) / stride;
  return {begin, clamp(end, begin, outputSize)};
}

Index AxisGeometry::countTapsBefore(Index position, Index output) const {
  Index distance = position - getStart(output);
  if (!mayMissInput)
    return min(kernel, distance);
  return min(kernel, ceilDiv(max(distance, 0), dilation));
}

Interval AxisGeometry::getTapsOnInput(Index output) const {
  Interval taps = {0, countTaps(output)};
  if (isAlwaysInside())
    return taps;
  if (!padBefore.is(0))
    taps.begin = ceilDiv(max(0 - getStart(output), 0), dilation);
  if (!overhang.is(0))
    taps.end = countTapsBefore(inputSize, output);
  return taps;
}

Index AxisGeometry::countTapsOnInput(Index output) const {
  Index count = getTapsOnInput(output).getLength();
  return mayMissInput ? max(count, 0) : count;
}

Index AxisGeometry::countTapsWithPadding(Index output) const {
  if (isAlwaysInside() || !roundsUp || (overhang - padAfter).isAtMost(0))
    return countTaps(output);
  return countTapsBefore(inputSize + padAfter, output);
}

AxisGeometry AxisGeometry::clip() const {
  if (isAlwaysInside())
    return *this;
  // The last window has the earliest taps on the input, and the first the
  // latest. One tap stays, and no window comes to start inside the input.
  Index first = min(getTapsOnInput(outputSize - 1).begin,
                    min(padBefore / dilation, kernel - 1));
  AxisGeometry clipped = *this;
  clipped.kernel = max(getTapsOnInput(0).end - first, 1);
  clipped.padBefore = padBefore - first * dilation;
  clipped.overhang = clipped.padAfter = clipped.getLeastOverhang();
  return clipped;
}

std::optional<MixedAxis> pool::findRegularAxis(int64_t inputSize,
                                               int64_t outputs) {
  // With 2 or more left over, a later window starts further on than the stride
  // says. With 1, each window takes one element of the next.
  int64_t stride = inputSize / outputs, rest = inputSize % outputs;
  if (stride == 0 || rest > 1)
    return std::nullopt;
  MixedAxis axis;
  axis.kernel = stride + rest;
  axis.stride = stride;
  return axis;
}
