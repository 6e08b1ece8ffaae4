//===- FoldKernel.cpp - A vector for each window --------------------------===//
//
// Lanes run along the rows of one window, so any stride and any length will do.
// Several images go side by side, and their vectors are folded together.
//
//   [x x x x][x x . .]        a row of the window, with the excess masked
//   [x x x x][x x . .]
//       |________|
//   [a a a a] -> a
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Kernels/ImageGroup.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"

using namespace mlir;
using namespace mlir::pool;

/// From this many vectors on, a window is read two vectors at a time.
static constexpr int64_t kMinPaired = 6;

namespace {
/// One window, in a group of images.
class Fold {
public:
  Fold(const Planned<FoldPlan> &kernel, const ImageGroup &images,
       ArrayRef<Index> outputs);

  void emit() const;

private:
  /// Adds the vector `at` these taps, of which the last counts vectors.
  StateList add(ValueRange partial, ArrayRef<Index> at, bool isWhole) const;
  StateList reduceBlock(ArrayRef<Interval> block) const;

  const Planned<FoldPlan> &kernel;
  const ImageGroup &images;
  ArrayRef<Index> outputs;
  /// In one vector.
  int64_t pixels;
  /// The taps along each axis, and along the last the vectors instead.
  SmallVector<Interval, 3> ranges;
  Interval columns;
};

} // namespace

Fold::Fold(const Planned<FoldPlan> &kernel, const ImageGroup &images,
           ArrayRef<Index> outputs)
    : kernel(kernel), images(images), outputs(outputs),
      pixels(kernel.plan.lanes / *kernel.view.inner.getConstant()),
      ranges(getTapsOnInput(kernel.view.axes, outputs)),
      columns(ranges.back()) {
  ranges.back() = {0, ceilDiv(max(columns.getLength(), 0), pixels)};
}

StateList Fold::add(ValueRange partial, ArrayRef<Index> at,
                    bool isWhole) const {
  const View &view = kernel.view;
  SmallVector<Index, 3> taps(at);
  taps.back() = columns.begin + at.back() * pixels;
  SmallVector<Index, 3> pixel = getPositions(view.axes, outputs, taps);
  if (isWhole)
    return kernel.combine({partial, images.read(pixel, 0)});

  // The vector moves back so as to stay in its image.
  Index end =
      view.getInputOffset(0, pixel) - view.from.origin + kernel.plan.lanes;
  Index back = max(end - view.getImageSize(), 0);
  return kernel.combine(
      {partial, images.keepLanes(images.read(pixel, 0 - back), back,
                                 (columns.end - taps.back()) * view.inner)});
}

StateList Fold::reduceBlock(ArrayRef<Interval> block) const {
  Emitter &b = kernel.b;
  Index whole = max(columns.getLength(), 0) / pixels;
  // Several rows are short, and do better with one loop than with two.
  if (block.size() > 1)
    return emitFoldNest(
        b, block, images.getIdentity(),
        [&](ArrayRef<Index> at, ValueRange partial) {
          return emitChoice(
              b, at.back() < whole,
              [&] { return add(partial, at, /*isWhole=*/true); },
              [&] { return add(partial, at, /*isWhole=*/false); });
        });
  Interval vectors = block.back();
  Index end = min(vectors.end, whole), count = max(end - vectors.begin, 0);
  Condition isLong = count >= kMinPaired;
  Index paired = vectors.begin + (count / 2 * 2).onlyIf(isLong, 0);
  auto locate = [&](Index at) {
    return getPositions(kernel.view.axes, outputs, columns.begin + at * pixels);
  };
  StateList states = emitChoice(
      b, isLong,
      [&] { return images.reducePairs({vectors.begin, paired}, locate); },
      [&] { return images.getIdentity(); });
  states =
      emitFold(b, {paired, end}, 1, states, [&](Index at, ValueRange partial) {
        return add(partial, at, /*isWhole=*/true);
      });
  return emitChoice(
      b, whole < vectors.end,
      [&] { return add(states, whole, /*isWhole=*/false); },
      [&] { return states; });
}

void Fold::emit() const {
  auto emitIn = [&](const Chains &chains) {
    StateList windows = chains.reduce(
        kernel, ranges, kernel.plan.group * *kernel.view.inner.getConstant(),
        [&](ArrayRef<Interval> block) {
          return images.fold(reduceBlock(block));
        });
    images.write(outputs, windows, chains.window);
  };
  // A window that turns out no longer than one block needs no wide total.
  const Chains &chains = kernel.plan.chains;
  Index vectors = 1;
  for (Interval range : ranges)
    vectors = vectors * max(range.getLength(), 0);
  emitIf(
      kernel.b,
      Condition(!chains.blockSizes.empty()) & (vectors <= chains.block.taps),
      [&] { emitIn({{}, chains.block, chains.folded, chains.folded}); },
      [&] { emitIn(chains); });
}

void FoldPlan::emit(const Kernel &base) const {
  Planned<FoldPlan> kernel = {base, *this};
  ImageGroup::forEach(kernel, [&](const ImageGroup &images) {
    emitNest(kernel.b, kernel.task.outputs, [&](ArrayRef<Index> outputs) {
      Fold(kernel, images, outputs).emit();
    });
  });
}

std::unique_ptr<KernelPlan> pool::planFold(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns();
  if (!problem.hasFewChannels() || !view.inner.getConstant() ||
      !columns.dilation.is(1))
    return nullptr;
  auto plan = std::make_unique<FoldPlan>();
  // Half a vector suits narrow windows, and leaves registers for more planes.
  TapLimits window = problem.getWindowLimits();
  TapLimits chain = TapLimits().times(std::min(Chains::kMaxTaps, window.taps));
  // With several channels there is one image, whose chain needs long vectors.
  bool isAlone = !view.inner.is(1) && view.isGlobal().isTrue();
  int64_t lanes = problem.getLanes(chain) / (isAlone ? 1 : 2);
  // A vector must fit in an image.
  if (std::optional<int64_t> size = view.getImageSize().getConstant())
    lanes = std::min<int64_t>(lanes, llvm::bit_floor<uint64_t>(*size));
  plan->lanes = problem.roundToPixels(std::max<int64_t>(lanes, 1));
  int64_t channels = *view.inner.getConstant(), pixels = plan->lanes / channels;

  SmallVector<int64_t, 3> counts = getMaxTaps(view.axes);
  counts.back() = llvm::divideCeilSigned(counts.back(), pixels);
  plan->chains = Chains::plan(problem.reduction, window, counts, pixels);
  plan->group = channels == 1 ? ImageGroup::chooseSize(problem, pixels) : 1;
  plan->grain->images = plan->group;
  plan->needs.push_back({std::to_string(plan->lanes) + " elements in an image",
                         [least = plan->lanes](const View &seen) {
                           return seen.getImageSize() >= least;
                         },
                         /*failsOnlyWhenTiny=*/true});

  plan->blocking = describeBlocking(plan->lanes, "window", plan->group);
  plan->reason = "windows are wide or far apart";
  double reads = estimateTaps(view.getDepth()) * estimateTaps(view.getRows()) *
                 std::ceil(estimateTaps(columns) / static_cast<double>(pixels));
  // The images of a group share the loops, and the steps that fold their lanes.
  auto group = static_cast<double>(plan->group);
  double folds =
      (group - 1 + std::log2(static_cast<double>(pixels) / group)) / group;
  double vectors = std::ceil(static_cast<double>(2 * plan->lanes) /
                             static_cast<double>(problem.getLanes(chain))) /
                   2;
  Work work = Work{0, reads, 0, reads + folds, 2 * folds} * vectors;
  // A row of a window ends in a mask, and a vector of odd length is moved in
  // parts.
  if (view.axes.size() > 1) {
    double rows = estimateTaps(view.getDepth()) * estimateTaps(view.getRows());
    work.combines += 3 * rows;
  }
  if (!llvm::isPowerOf2_64(plan->lanes))
    work.shuffles += 2 * reads * vectors;
  work.stores = view.isGlobal().isTrue() ? 1 / group : 1;
  work.steps = (6 * reads + 30) / group;
  plan->work = work * (1 / static_cast<double>(channels));
  plan->instructions = 150 + 30 * plan->group;
  return plan;
}
