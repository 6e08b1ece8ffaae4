//===- VerticalPass.cpp - Reducing all but the last axis ------------------===//

#include "Conversion/PoolToVector/Common/VerticalPass.h"

using namespace mlir;
using namespace mlir::pool;

SmallVector<StateList>
RowBlock::reduce(const Kernel &kernel, int64_t lanes, TapLimits limits,
                 function_ref<StateList(Index, Index)> read) const {
  // The depth goes first, so that windows share its reduction of a row too.
  auto reduceDepth = [&](Index y) {
    return depth
        .reduce({kernel, {lanes}, limits, VectorPlan::kMaxUnrolledDepth},
                [&](Index z) { return read(z, y); })
        .front();
  };
  return rows.reduce({kernel, {lanes}, limits, kernel.plan.maxUnrolled},
                     reduceDepth);
}

SmallVector<StateList> RowBlock::reduceRun(const Kernel &kernel, Chunk run,
                                           TapLimits limits) const {
  const View &view = kernel.view;
  return reduce(kernel, run.lanes, limits, [&](Index z, Index y) {
    return kernel.read(view.getInputOffset(image, {z, y, 0}) + run.offset,
                       run.lanes, view.getPlanePosition({z, y, run.offset}),
                       limits);
  });
}

void pool::forEachRowBlock(const Kernel &kernel,
                           function_ref<void(const RowBlock &)> body) {
  const Task &task = kernel.task;
  int64_t height = kernel.plan.height;
  emitNest(kernel.b, {task.images, task.getDepth()}, [&](ArrayRef<Index> at) {
    emitFor(kernel.b, task.getRows(), height, [&](Index y) {
      body({at[0], Span(kernel.view.getDepth(), at[1]),
            Span(kernel.view.getRows(), y, height)});
    });
  });
}
