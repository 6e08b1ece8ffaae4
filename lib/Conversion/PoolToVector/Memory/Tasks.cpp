//===- Tasks.cpp - Sharing a pool among threads ---------------------------===//
//
// Many images are shared out whole. Few are cut into bands along their first
// axis, or, where each gives one pixel, into slabs of channels.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Memory/Tasks.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// A length cut into `count` parts, at multiples of `grain`.
struct Cut {
  Cut(Index length, int64_t grain, Index mostParts)
      : length(length), grain(grain), blocks(ceilDiv(length, grain)),
        count(min(blocks, mostParts)), share(blocks / max(count, 1)),
        extra(blocks - share * count) {}

  Interval getPart(Index part) const {
    if (count.is(1))
      return {0, length};
    auto getEdge = [&](Index index) {
      return (index * share + min(index, extra)) * grain;
    };
    return {getEdge(part), min(getEdge(part + 1), length)};
  }

  Index length;
  int64_t grain;
  Index blocks, count;
  /// Each part has `share` blocks, and the first `extra` parts have one more.
  Index share, extra;
};

} // namespace

/// About how many tasks there are: enough for many cores, and few enough that
/// their scratch tensors cost nothing.
static constexpr int64_t kTasks = 32;

Values pool::forEachTask(Emitter &b, const View &view,
                         std::optional<Grain> grain, ValueRange tensors,
                         function_ref<void(const Task &, BufferGroup &)> body) {
  Task task = {{0, view.outer}, {}, {0, view.inner}, view.getOutputEnd()};
  for (const AxisGeometry &axis : view.axes)
    task.outputs.push_back({0, axis.outputSize});
  if (!grain) {
    BufferGroup results(b, tensors);
    body(task, results);
    return results.getTensors();
  }

  // A group of planes is one run only if it is not cut into bands.
  Cut images(view.outer, grain->images, kTasks);
  Index mostParts = grain->images > 1 ? 1 : ceilDiv(kTasks, max(view.outer, 1));
  bool cutsChannels = grain->channels != 0;
  Cut parts = cutsChannels ? Cut(view.inner, grain->channels, mostParts)
                           : Cut(view.axes.front().outputSize, grain->outputs,
                                 mostParts);

  // LLVM may repeat a division by a run-time number in the innermost loop, and
  // OpenMP would make one of two nested loops. So one loop counts the tasks,
  // and each finds its images by a fixed-point reciprocal.
  constexpr int64_t kOne = 1 << 16;
  Index reciprocal = ceilDiv(kOne, max(parts.count, 1));
  auto tasks = scf::ForallOp::create(b, b.getMixed(images.count * parts.count),
                                     tensors, /*mapping=*/std::nullopt);
  scf::InParallelOp terminator = tasks.getTerminator();
  Values slices;
  SmallVector<OpFoldResult> offset, size, stride = {b.getIndexAttr(1)};
  b.emitIn(tasks.getBody(), [&] {
    b.setInsertionPoint(terminator);
    Index number = {&b, tasks.getInductionVar(0), {0, kTasks * kTasks}};
    Index image = images.count.is(1) ? 0 : number * reciprocal / kOne;
    task.images = images.getPart(image);
    (cutsChannels ? task.channels : task.outputs.front()) =
        parts.getPart(max(number - image * parts.count, 0));

    SmallVector<Index, 3> firsts, lasts;
    for (Interval outputs : task.outputs) {
      firsts.push_back(outputs.begin);
      lasts.push_back(outputs.end - 1);
    }
    Index begin =
        view.getOutputOffset(task.images.begin, firsts) + task.channels.begin;
    task.end =
        view.getOutputOffset(task.images.end - 1, lasts) + task.channels.end;
    offset = b.getMixed(begin);
    size = b.getMixed(task.end - begin);
    for (Value shared : tasks.getRegionIterArgs())
      slices.push_back(
          tensor::ExtractSliceOp::create(b, shared, offset, size, stride));
    BufferGroup results(b, slices, begin);
    body(task, results);
    slices = results.getTensors();
  });
  b.emitIn(terminator.getBody(), [&] {
    for (auto [slice, shared] :
         llvm::zip_equal(slices, tasks.getRegionIterArgs()))
      tensor::ParallelInsertSliceOp::create(b, slice, shared, offset, size,
                                            stride);
  });
  return tasks.getResults();
}
