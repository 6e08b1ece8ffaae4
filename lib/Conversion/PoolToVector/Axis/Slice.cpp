//===- Slice.cpp - The depth of a window, out of the way ------------------===//

#include "Conversion/PoolToVector/Axis/Slice.h"
#include "Conversion/PoolToVector/Axis/Band.h"

using namespace mlir;
using namespace mlir::pool;

/// The most taps in depth that are unrolled.
static constexpr int64_t kMaxUnrolledDepth = 3;

/// Where a plane of scratch has the pixel `y`, `x`.
static Index locate(const View &view, Index y, Index x) {
  return (y * view.getColumns().inputSize + x) * view.inner;
}

StateList Slice::read(Index y, Index x, Chunk run, TapLimits limits) const {
  if (planes)
    return kernel.widen(
        planes->read(start + locate(kernel.view, y, x) + run.offset, run.lanes),
        limits);
  auto readTap = [&](Index z) {
    return kernel.read(image, {z, y, x}, run, limits);
  };
  return depth.reduce({kernel, {run.lanes}, limits, kMaxUnrolledDepth}, readTap)
      .front();
}

SlicePlan SlicePlan::get(const Problem &problem, bool isAlongRow) {
  AxisGeometry depth = problem.view.getDepth();
  SlicePlan plan = {Bands::chooseCount(depth, /*isOuter=*/true),
                    Bands::kVectors * problem.getLanes(TapLimits::of(depth)),
                    isAlongRow};
  // The kernel needs room too.
  if (!plan.getScratchBytes(problem).isAtMost(
          problem.target.budgets.maxScratchBytes / 2) &&
      problem.target.budgets.maxScratchBytes < Bounds().high)
    plan.count = 1;
  return plan;
}

Work SlicePlan::estimateWork(const View &view, double rows) const {
  if (count == 1)
    return Work::read(estimateTaps(view.getDepth()) * rows);
  Work fill = Work::read(Bands::estimateReads(view.getDepth(), count)) +
              Bands::kWork + Work{0, 0, 1};
  return Work::read(rows) + fill * estimateStride(view.getRows());
}

Index SlicePlan::getPlanesSize(const View &view) const {
  return min(view.getDepth().outputSize, count) *
         locate(view, view.getRows().inputSize, 0);
}

Index SlicePlan::getScratchBytes(const Problem &problem) const {
  if (count == 1)
    return 0;
  return (getPlanesSize(problem.view) + count * lanes) *
         problem.getStateBytes(TapLimits::of(problem.view.getDepth()));
}

void SlicePlan::forEach(const Kernel &kernel, Interval images,
                        function_ref<void(const Slice &)> body) const {
  Emitter &b = kernel.b;
  const View &view = kernel.view;
  AxisGeometry depth = view.getDepth();
  Interval outputs = kernel.task.getDepth();
  if (count == 1) {
    emitNest(b, {images, outputs}, [&](ArrayRef<Index> at) {
      body({kernel, at[0], Span(depth, at[1])});
    });
    return;
  }

  Bands bands(depth, count);
  TapLimits limits = TapLimits::of(depth);
  Index height = view.getRows().inputSize, width = view.getColumns().inputSize;
  Index size = locate(view, height, 0);
  BufferGroup planes(b, kernel.createScratch(getPlanesSize(view), limits));
  BufferGroup spare(b, kernel.createScratch(count * lanes, limits));

  // The runs are as long as the kernel's could be.
  Index length = view.inner;
  if (isAlongRow)
    length = length * std::exchange(width, 1);
  if (isAlongRow && view.hasDensePlanes())
    length = length * std::exchange(height, 1);
  auto fill = [&](Index image, Index first, Index windows) {
    emitNest(b, {{0, height}, {0, width}}, [&](ArrayRef<Index> at) {
      forEachChunk(b, {0, length}, lanes, [&](Chunk run) {
        bands.reduce(
            kernel, first, windows, run.lanes, limits, spare,
            [&](Index z) {
              return kernel.read(image, {z, at[0], at[1]}, run, limits);
            },
            [&](Index index, const StateList &state) {
              planes.write(index * size + locate(view, at[0], at[1]) +
                               run.offset,
                           state);
            });
      });
    });
  };
  emitFor(b, images, 1, [&](Index image) {
    bands.forEach(b, outputs, [&](Index first, Index windows) {
      fill(image, first, windows);
      emitFor(b, {0, windows}, 1, [&](Index index) {
        body({kernel, image, Span(depth, bands.getOutput(first, index)),
              &planes, index * size});
      });
    });
  });
}
