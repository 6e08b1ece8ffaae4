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
#include "Conversion/PoolToVector/AlongWindow/ImageGroup.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// One window, in a group of images.
class Fold {
public:
  Fold(const Kernel &kernel, const ImageGroup &images, ArrayRef<Index> outputs);

  void emit() const;

private:
  /// Adds the vector `at` these taps, of which the last counts vectors.
  StateList add(ValueRange partial, ArrayRef<Index> at, bool isWhole) const;
  StateList reduceBlock(ArrayRef<Interval> block) const;

  const Kernel &kernel;
  const ImageGroup &images;
  ArrayRef<Index> outputs;
  /// In one vector.
  int64_t pixels;
  /// The taps along each axis, and along the last the vectors instead.
  SmallVector<Interval, 3> ranges;
  Interval columns;
};

} // namespace

Fold::Fold(const Kernel &kernel, const ImageGroup &images,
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
  Index offset = view.getPlanePosition(getPositions(view.axes, outputs, taps)) *
                 view.inner;
  if (isWhole)
    return kernel.combine({partial, images.read(offset)});
  // The vector moves back so as to stay in its image.
  Index from = min(offset, view.getImageSize() - kernel.plan.lanes);
  return kernel.combine(
      {partial, images.keepLanes(images.read(from), offset - from,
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
  StateList states =
      emitFold(b, {vectors.begin, min(vectors.end, whole)}, 1,
               images.getIdentity(), [&](Index at, ValueRange partial) {
                 return add(partial, at, /*isWhole=*/true);
               });
  return emitChoice(
      b, whole < vectors.end,
      [&] { return add(states, whole, /*isWhole=*/false); },
      [&] { return states; });
}

void Fold::emit() const {
  auto emitIn = [&](const Chains &chains) {
    StateList windows = kernel.reduceInChains(
        chains, ranges, kernel.plan.group * *kernel.view.inner.getConstant(),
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

void pool::emitFoldKernel(const Kernel &kernel) {
  ImageGroup::forEach(kernel, [&](const ImageGroup &images) {
    emitNest(kernel.b, kernel.task.outputs, [&](ArrayRef<Index> outputs) {
      Fold(kernel, images, outputs).emit();
    });
  });
}
