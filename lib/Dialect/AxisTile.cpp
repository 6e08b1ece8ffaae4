//===- AxisTile.cpp - Some of the windows along one axis ------------------===//

#include "Dialect/AxisTile.h"

using namespace mlir;
using namespace mlir::pool;

AxisTile::AxisTile(const MixedWindow &whole, unsigned axis,
                   const AxisGeometry &geometry)
    : window(whole.axes[axis]), input{0, geometry.inputSize} {
  if (whole.padding == Padding::Explicit || !window.kernel)
    return;
  // SAME padding is less than a window.
  auto state = [&](Index pad) {
    return clamp(pad.withoutBounds(), 0, geometry.getExtent() / 2);
  };
  window.padBefore = state(geometry.padBefore);
  window.padAfter = state(geometry.padAfter);
}

void AxisTile::narrow(Rounding rounding, const AxisGeometry &geometry,
                      Interval outputs, Condition isEmpty) {
  Index size = geometry.inputSize, extent = geometry.getExtent();
  Index start = geometry.getStart(outputs.begin),
        lastStart = geometry.getStart(outputs.end - 1);
  Condition isLast = outputs.end >= geometry.outputSize;
  Index end = (size + geometry.padAfter).onlyIf(isLast, lastStart + extent);
  mayBeEmpty = !(max(window.padBefore, window.padAfter) < extent).isTrue();

  // Ceil mode drops a last window that starts past the input, so it gets one
  // more to drop.
  Index mostAfter = window.padAfter;
  if (rounding == Rounding::Ceil && !(mostAfter < extent).isTrue()) {
    end = end + Index(1).onlyIf((!isLast) & (lastStart >= size), 0);
    mostAfter = mostAfter + Index(1).onlyIf(mostAfter >= 0, 0);
  }
  end = start.onlyIf(isEmpty, end);
  input.begin = clamp(start, 0, size);
  input.end = clamp(end, input.begin, size);
  // The minima state the range of each pad, and pass on one that is negative.
  window.padBefore =
      min(max((min(end, 0) - start).withoutBounds(), 0), window.padBefore);
  window.padAfter =
      min(max((end - max(start, size)).withoutBounds(), 0), mostAfter);
}
