//===- Layout.cpp - Where a pool's tensors keep what ----------------------===//

#include "Dialect/Layout.h"

using namespace mlir;
using namespace mlir::pool;

unsigned pool::getChannelDim(Layout layout, unsigned numAxes) {
  return layout == Layout::ChannelsFirst ? 1 : numAxes + 1;
}

unsigned pool::getSpatialDim(Layout layout, unsigned axis) {
  return axis + (layout == Layout::ChannelsFirst ? 2 : 1);
}

std::optional<Layout> pool::findLayout(ArrayRef<unsigned> dims, unsigned rank) {
  if (rank < 3)
    return std::nullopt;
  for (Layout layout : {Layout::ChannelsFirst, Layout::ChannelsLast})
    if (llvm::equal(dims, llvm::seq(getSpatialDim(layout, 0),
                                    getSpatialDim(layout, rank - 2))))
      return layout;
  return std::nullopt;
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
