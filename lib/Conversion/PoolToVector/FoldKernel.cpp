//===- FoldKernel.cpp - A vector for each window --------------------------===//
//
// Lanes run along the rows of one window, so any stride and any length will do.
// The same window of several planes is reduced side by side, and one tree of
// shuffles then folds all their vectors into one.
//
//   plane 0   [a a a a] -+-> [a a c c] -+
//   plane 2   [c c c c] -+              +-> [a b c d]
//   plane 1   [b b b b] -+-> [b b d d] -+
//   plane 3   [d d d d] -+
//   plane 3   [d d d d] /
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Kernel.h"
#include "Support/Elements.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// One window, in a group of images.
struct Fold {
  void emit() const;
  /// Adds the vector at `offset` of each image, of which `count` elements are
  /// in the window.
  Bundle addRun(ValueRange partial, Index offset, Index count) const;
  /// Folds the states into one, with a pixel for each image.
  Bundle foldStates(Bundle states) const;

  const Kernel &kernel;
  ArrayRef<Index> images;
  ArrayRef<Index> outputs;
};

} // namespace

Bundle Fold::addRun(ValueRange partial, Index offset, Index count) const {
  Emitter &b = kernel.b;
  int64_t lanes = kernel.plan.lanes;
  Tally tally = kernel.plan.chains.block;
  Index imageSize = kernel.view.getPlaneSize() * kernel.view.inner;
  auto add = [&](Index from, Value mask) {
    Bundle run;
    for (Index image : images)
      llvm::append_range(
          run, kernel.read(image * imageSize + from, lanes, from, tally));
    return kernel.combine({partial, kernel.keepIf(mask, run, tally)});
  };
  auto addPart = [&] {
    // The vector moves back so as to stay in its image. Below the window, the
    // difference wraps, so one comparison tests both ends.
    Index from = min(offset, imageSize - lanes);
    Value numbers = getLaneNumbers(b, lanes);
    auto spread = [&](Index index) {
      return broadcastLike(b, convert(b, index, b.getI32Type()),
                           numbers.getType());
    };
    Value inWindow = b.emit<arith::SubIOp>(numbers, spread(offset - from));
    return add(from, b.emit<arith::CmpIOp>(arith::CmpIPredicate::ult, inWindow,
                                           spread(count)));
  };
  return emitChoice(
      b, count >= lanes, [&] { return add(offset, nullptr); }, addPart);
}

Bundle Fold::foldStates(Bundle states) const {
  const KernelPlan &plan = kernel.plan;
  int64_t channels = *kernel.view.inner.getConstant();
  int64_t lanes = plan.lanes, count = plan.group;
  // Integers need room for all the lanes. Floats have it.
  Tally tally = {std::min(plan.chains.block.taps * (lanes / channels),
                          plan.chains.window.taps),
                 plan.chains.block.steps};
  states = kernel.widen(states, tally);

  // Each step halves the run of lanes that an image has. While there are two
  // vectors, the halves go to neighbouring runs, which is cheap on any CPU.
  for (int64_t run = lanes; run > channels; run /= 2) {
    SmallVector<int64_t> low, high;
    for (int64_t start = 0; start < lanes; start += run)
      for (int64_t source = 0; source < std::min<int64_t>(count, 2); ++source)
        for (int64_t lane : llvm::seq(run / 2)) {
          low.push_back(source * lanes + start + lane);
          high.push_back(low.back() + run / 2);
        }
    ArrayRef<Value> first = states, second = states;
    if (count > 1) {
      first = first.take_front(states.size() / 2);
      second = second.take_back(states.size() / 2);
      count /= 2;
    } else {
      lanes /= 2;
    }
    states = kernel.combine({kernel.shuffle(first, second, low),
                             kernel.shuffle(first, second, high)});
  }
  return states;
}

void Fold::emit() const {
  Emitter &b = kernel.b;
  const View &view = kernel.view;
  const KernelPlan &plan = kernel.plan;
  int64_t channels = *view.inner.getConstant(), pixels = plan.lanes / channels;

  // The last loop counts vectors of taps.
  SmallVector<Interval, 3> ranges = getTapsOnInput(view.axes, outputs);
  Interval columns = ranges.back();
  ranges.back() = {0, ceilDiv(max(columns.getLength(), 0), pixels)};
  auto addVector = [&](ArrayRef<Index> steps, ValueRange partial) {
    SmallVector<Index, 3> taps(steps);
    taps.back() = columns.begin + steps.back() * pixels;
    return addRun(
        partial,
        view.getPlanePosition(getPositions(view.axes, outputs, taps)) *
            channels,
        (columns.end - taps.back()) * channels);
  };
  Bundle windows = kernel.reduceInChains(
      plan.chains, ranges, SmallVector<int64_t>(plan.group, plan.lanes),
      addVector, plan.group * channels,
      [&](Bundle block) { return foldStates(std::move(block)); });

  Values results =
      kernel.finish(State(ArrayRef(windows)),
                    kernel.prepare(view.axes, outputs, plan.chains.window),
                    plan.chains.window, images.front(), /*planeStep=*/1);
  if (plan.group == 1) {
    kernel.results.write(view.getOutputOffset(images.front(), outputs),
                         results);
    return;
  }
  // Spare lanes repeat the last image, so they are stored first.
  for (int64_t lane : llvm::reverse(llvm::seq(plan.group)))
    kernel.results.write(view.getOutputOffset(images[lane], outputs),
                         llvm::map_to_vector(results, [&](Value vector) {
                           return b.emit<vector::ExtractOp>(vector, lane);
                         }));
}

void pool::emitFoldKernel(const Kernel &kernel) {
  Interval all = kernel.task.images;
  int64_t group = kernel.plan.group;
  emitFor(kernel.b, all, group, [&](Index first) {
    SmallVector<Index> images =
        llvm::map_to_vector(llvm::seq(group), [&](int64_t lane) {
          return lane == 0 ? first : min(first + lane, all.end - 1);
        });
    emitNest(kernel.b, kernel.task.outputs, [&](ArrayRef<Index> outputs) {
      Fold{kernel, images, outputs}.emit();
    });
  });
}
