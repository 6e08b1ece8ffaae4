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

#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include "Conversion/PoolToVector/Kernels/Pixel.h"

using namespace mlir;
using namespace mlir::pool;

namespace {
struct LoopPlan : KernelPlan {
  void emit(const Kernel &kernel) const override;

  PixelPlan pixel;
};
} // namespace

void LoopPlan::emit(const Kernel &kernel) const {
  emitFor(kernel.b, kernel.task.images, 1, [&](Index image) {
    emitNest(kernel.b, kernel.task.outputs, [&](ArrayRef<Index> outputs) {
      pixel.emit(kernel, image, outputs);
    });
  });
}

std::unique_ptr<KernelPlan> pool::planLoop(const Problem &problem) {
  const View &view = problem.view;
  auto plan = std::make_unique<LoopPlan>();
  const PixelPlan &pixel = plan->pixel = PixelPlan::get(problem);
  if (view.isGlobal().isTrue())
    plan->grain->channels = pixel.lanes * pixel.group;

  plan->blocking = describeBlocking(pixel.lanes, "channels", pixel.group);
  plan->reason = "sharing taps between windows would not pay";
  double reads = 1;
  for (const AxisGeometry &axis : view.axes)
    reads *= estimateTaps(axis);
  // The vectors of a group share the loops over the rows and along each.
  double lanes = problem.countUsefulLanes(pixel.lanes),
         vectors = std::clamp<double>(problem.estimateChannels() / lanes, 1,
                                      pixel.group),
         rows = reads / estimateTaps(view.getColumns());
  Work work = Work::read(reads);
  work.stores = 1;
  work.steps = (3 * reads / std::max<double>(vectors, pixel.stepReads)) +
               ((6 * rows + 12) / vectors);
  plan->work = work * (1 / lanes);
  plan->instructions = pixel.instructions;
  return plan;
}
