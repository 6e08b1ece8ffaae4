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
#include "Conversion/PoolToVector/Common/Chains.h"
#include "Conversion/PoolToVector/Common/Kernel.h"
#include "Conversion/PoolToVector/Kernels.h"

using namespace mlir;
using namespace mlir::pool;

namespace {
struct LoopPlan : KernelPlan {
  LoopPlan() : KernelPlan("loop") {}
  void emit(const Kernel &base) const override;

  int64_t lanes = 1;
  /// Vectors side by side hide the latency of each step, and read runs that are
  /// long enough to be prefetched.
  int64_t group = 1;
  Chains chains;
};
} // namespace

static void emitPixel(const Planned<LoopPlan> &kernel, Index image,
                      ArrayRef<Index> outputs) {
  ArrayRef<AxisGeometry> axes = kernel.view.axes;
  const LoopPlan &plan = kernel.plan;
  SmallVector<Interval, 3> ranges = getTapsOnInput(axes, outputs);
  Values prepared = kernel.prepare(axes, outputs, plan.chains.window);

  auto emitChunks = [&](ArrayRef<Chunk> chunks) {
    auto addTap = [&](ArrayRef<Index> taps, ValueRange partial) {
      return kernel.combine(
          {partial, kernel.readPixel(image, getPositions(axes, outputs, taps),
                                     chunks, plan.chains.block)});
    };
    SmallVector<int64_t> lanes = getLanes(chunks);
    StateList windows = plan.chains.reduce(
        kernel, ranges, lanes, [&](ArrayRef<Interval> block) {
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

void LoopPlan::emit(const Kernel &base) const {
  Planned<LoopPlan> kernel = {base, *this};
  emitFor(kernel.b, kernel.task.images, 1, [&](Index image) {
    emitNest(kernel.b, kernel.task.outputs, [&](ArrayRef<Index> outputs) {
      emitPixel(kernel, image, outputs);
    });
  });
}

std::unique_ptr<KernelPlan> pool::planLoop(const Problem &problem) {
  const View &view = problem.view;
  auto plan = std::make_unique<LoopPlan>();
  plan->chains = Chains::plan(problem.reduction, problem.getWindowLimits(),
                              getMaxTaps(view.axes), /*lanesFolded=*/1);
  plan->lanes = problem.getLanes(plan->chains.block);
  plan->group = problem.countLiveStates();
  if (view.isGlobal().isTrue())
    plan->grain->channels = plan->lanes * plan->group;

  plan->blocking = describeBlocking(plan->lanes, "channels", plan->group);
  plan->reason = "it takes any window";
  double reads = 1;
  for (const AxisGeometry &axis : view.axes)
    reads *= estimateTaps(axis);
  plan->cost = (reads + 8) / problem.countUsefulLanes(plan->lanes);
  return plan;
}
