//===- SweepKernel.cpp - Irregular windows, a row at a time ---------------===//
//
// The windows of an output row hold the same input rows. Those are reduced
// once, into a line of scratch for each of several planes. Each window then
// folds its part of the lines, wherever it starts and however long it is.
//
//   x x x x x x x x x x
//   x x x x x x x x x x
//   l l l l l l l l l l       the line
//   [-----]     [-----]
//         [-----]             three windows
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/AlongWindow/ImageGroup.h"
#include "Conversion/PoolToVector/Common/VerticalPass.h"
#include "Conversion/PoolToVector/Kernels.h"

using namespace mlir;
using namespace mlir::pool;

/// With rows and windows of at most this size, the lines stay in the first
/// cache, and sums in `f32`.
static constexpr int64_t kMaxSweepRow = 256, kMaxSweepTaps = 96;
/// Windows are mostly narrow, so longer vectors would only be masked.
static constexpr int64_t kMaxSweepLanes = 8;

namespace {
struct SweepPlan : GroupPlan {
  SweepPlan() : GroupPlan("sweep") {}
  void emit(const Kernel &base) const override;
};

/// One row of outputs, in a group of planes.
struct Sweep {
  void fillLine(Index index) const;
  void emitWindow(Index x) const;
  /// Where the line of the plane `index` has `column`. A vector that starts in
  /// a line ends before the next.
  Index locate(Index index, Index column) const {
    return column + index * (kMaxSweepRow + kernel.plan.lanes);
  }

  const Planned<GroupPlan> &kernel;
  const ImageGroup &planes;
  BufferGroup &lines;
  Index z, y;
};

} // namespace

void Sweep::fillLine(Index index) const {
  const View &view = kernel.view;
  RowBlock block = {planes.getImage(index), Span(view.getDepth(), z),
                    Span(view.getRows(), y), /*maxUnrolled=*/1};
  // A plane at a time reads the input in its order.
  forEachChunk(
      kernel.b, {0, view.getColumns().inputSize}, 2 * kernel.plan.lanes,
      [&](Chunk chunk) {
        lines.write(
            locate(index, chunk.offset),
            block.reduceRun(kernel, chunk, kernel.plan.chains.block).front());
      });
}

void Sweep::emitWindow(Index x) const {
  const AxisGeometry &columns = kernel.view.getColumns();
  int64_t lanes = kernel.plan.lanes;
  Interval taps = columns.getTapsOnInput(x);
  auto addVector = [&](Index tap, ValueRange partial) {
    StateList states;
    for (int64_t index : llvm::seq(kernel.plan.group))
      llvm::append_range(
          states,
          lines.read(locate(index, columns.getPosition(x, tap)), lanes));
    return kernel.combine(
        {partial, planes.keepLanes(states, 0, min(taps.end - tap, lanes))});
  };
  std::array outputs = {z, y, x};
  planes.write(ArrayRef(outputs).take_back(kernel.view.axes.size()),
               planes.fold(emitFold(kernel.b, taps, lanes, planes.getIdentity(),
                                    addVector)),
               kernel.plan.chains.window);
}

void SweepPlan::emit(const Kernel &base) const {
  Planned<GroupPlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const GroupPlan &plan = kernel.plan;
  BufferGroup lines(
      b, kernel.createScratch(plan.group * (kMaxSweepRow + plan.lanes),
                              plan.chains.block));
  ImageGroup::forEach(kernel, [&](const ImageGroup &planes) {
    emitNest(b, {kernel.task.getDepth(), kernel.task.getRows()},
             [&](ArrayRef<Index> at) {
               Sweep sweep = {kernel, planes, lines, at[0], at[1]};
               emitFor(b, {0, plan.group}, 1,
                       [&](Index index) { sweep.fillLine(index); });
               emitFor(b, kernel.task.getColumns(), 1,
                       [&](Index x) { sweep.emitWindow(x); });
             });
  });
}

std::unique_ptr<KernelPlan> pool::planSweep(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns();
  bool skipsColumns =
      !columns.isAdaptive && (columns.stride - columns.kernel).isAtLeast(1);
  if (problem.target.isTiny || view.axes.size() == 1 || !view.inner.is(1) ||
      !problem.hasFewChannels() || !columns.dilation.is(1) ||
      columns.outputSize.is(1) || skipsColumns)
    return nullptr;

  auto plan = std::make_unique<SweepPlan>();
  TapLimits limits = {
      std::min(problem.getWindowLimits().taps, kMaxSweepRow * kMaxSweepTaps)};
  plan->lanes =
      std::clamp<int64_t>(problem.getLanes(limits) / 2, 1, kMaxSweepLanes);
  limits.steps =
      kMaxSweepTaps + (kMaxSweepRow / plan->lanes) + llvm::Log2_64(plan->lanes);
  plan->chains = {{}, limits, limits, limits};
  plan->group = ImageGroup::chooseSize(problem, plan->lanes);
  plan->grain->images = plan->group;
  plan->needs.push_back(
      {"rows of up to " + std::to_string(kMaxSweepRow) +
           " and windows of up to " + std::to_string(kMaxSweepTaps) + " rows",
       [](const View &seen) {
         Condition isNarrow = seen.getColumns().inputSize <= kMaxSweepRow;
         return isNarrow & (seen.getDepth().kernel * seen.getRows().kernel <=
                            kMaxSweepTaps);
       }});

  plan->blocking = describeBlocking(plan->lanes, "window", plan->group);
  plan->reason = "irregular windows cover the rows";
  auto lanes = static_cast<double>(plan->lanes);
  double down = estimateTaps(view.getDepth()) * estimateTaps(view.getRows());
  plan->cost = (down * estimateStride(columns) / (2 * lanes)) +
               std::ceil(estimateTaps(columns) / lanes) + 3;
  return plan;
}
