//===- LoopKernel.cpp - Any window, a pixel at a time ---------------------===//
//
// Lanes run along the channels. Each output pixel loops over the taps of its
// window that are on the input, with a few vectors of channels side by side.
//
//   tap 0   [c c c c][c c c c] ...
//   tap 1   [c c c c][c c c c] ...
//              |        |
//           [y y y y][y y y y]
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Common/Kernel.h"

using namespace mlir;
using namespace mlir::pool;

static void emitPixel(const Kernel &kernel, Index image,
                      ArrayRef<Index> outputs) {
  ArrayRef<AxisGeometry> axes = kernel.view.axes;
  const KernelPlan &plan = kernel.plan;
  SmallVector<Interval, 3> ranges = getTapsOnInput(axes, outputs);
  Values prepared = kernel.prepare(axes, outputs, plan.chains.window);

  auto emitChunks = [&](ArrayRef<Chunk> chunks) {
    auto addTap = [&](ArrayRef<Index> taps, ValueRange partial) {
      return kernel.combine(
          {partial, kernel.readPixel(image, getPositions(axes, outputs, taps),
                                     chunks, plan.chains.block)});
    };
    SmallVector<int64_t> lanes = getLanes(chunks);
    StateList windows = kernel.reduceInChains(
        plan.chains, ranges, lanes, [&](ArrayRef<Interval> block) {
          return emitFoldNest(kernel.b, block,
                              kernel.getIdentity(lanes, plan.chains.block),
                              addTap);
        });
    kernel.writePixel(image, outputs, chunks, windows, prepared,
                      plan.chains.window);
  };
  forEachChunk(kernel.b, kernel.task.channels, plan.lanes, plan.group,
               emitChunks);
}

void pool::emitLoopKernel(const Kernel &kernel) {
  emitFor(kernel.b, kernel.task.images, 1, [&](Index image) {
    emitNest(kernel.b, kernel.task.outputs, [&](ArrayRef<Index> outputs) {
      emitPixel(kernel, image, outputs);
    });
  });
}
