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

using namespace mlir;
using namespace mlir::pool;

namespace {

/// One row of outputs, in a group of planes.
struct Sweep {
  void fillLine(Index index) const;
  void emitWindow(Index x) const;
  /// Where the line of the plane `index` has `column`. A vector that starts in
  /// a line ends before the next.
  Index locate(Index index, Index column) const {
    return column + index * (VectorPlan::kMaxSweepRow + kernel.plan.lanes);
  }

  const Kernel &kernel;
  const ImageGroup &planes;
  BufferGroup &lines;
  Index z, y;
};

} // namespace

void Sweep::fillLine(Index index) const {
  const View &view = kernel.view;
  RowBlock block = {planes.getImage(index), Span(view.getDepth(), z),
                    Span(view.getRows(), y)};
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

void pool::emitSweepKernel(const Kernel &kernel) {
  Emitter &b = kernel.b;
  const KernelPlan &plan = kernel.plan;
  BufferGroup lines(b, kernel.createScratch(
                           plan.group * (VectorPlan::kMaxSweepRow + plan.lanes),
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
