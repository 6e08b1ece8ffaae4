//===- Pixel.cpp - One pixel, by loops over its taps ----------------------===//

#include "Conversion/PoolToVector/AlongChannels/Pixel.h"
#include "Conversion/FromPoolCommon/Scan.h"

using namespace mlir;
using namespace mlir::pool;

PixelPlan PixelPlan::get(const Problem &problem) {
  Chains chains =
      Chains::plan(problem.reduction, problem.getWindowLimits(),
                   getMaxTaps(problem.view.axes), /*lanesFolded=*/1);
  return {chains, problem.getLanes(chains.block), problem.countLiveStates()};
}

void PixelPlan::emit(const Kernel &kernel, Index image,
                     ArrayRef<Index> outputs) const {
  ArrayRef<AxisGeometry> axes = kernel.view.axes;
  SmallVector<Interval, 3> ranges = getTapsOnInput(axes, outputs);
  Values prepared = kernel.prepare(axes, outputs, chains.window);

  auto emitChunks = [&](ArrayRef<Chunk> chunks) {
    auto addTap = [&](ArrayRef<Index> taps, ValueRange partial) {
      return kernel.combine(
          {partial, kernel.readPixel(image, getPositions(axes, outputs, taps),
                                     chunks, chains.block)});
    };
    SmallVector<int64_t> lengths = getLanes(chunks);
    StateList windows =
        chains.reduce(kernel, ranges, lengths, [&](ArrayRef<Interval> block) {
          return emitFoldNest(kernel.b, block,
                              kernel.getIdentity(lengths, chains.block),
                              addTap);
        });
    kernel.writePixel(image, outputs, chunks, windows, prepared, chains.window);
  };
  kernel.forEachChannels(kernel.task.channels, lanes, group, emitChunks);
}
