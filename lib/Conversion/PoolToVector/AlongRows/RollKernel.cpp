//===- RollKernel.cpp - Small windows, down a plane -----------------------===//
//
// Lanes run along a row of outputs, and a strip of them rolls down the plane. A
// tap is a shifted load, or under a stride a shuffle. Rows that windows share
// stay in registers.
//
//   . x x x x x x x       tap 0, with the lane on padding masked
//     x x x x x x x x     tap 1
//       x x x x x x x .   tap 2
//     r r r r r r r r     combined with the two rows before it: one of outputs
//
// At a row's ends a vector may run on into the next row, as loads are masked
// afterwards and later stores overwrite the excess. In the first and last few
// rows it would leave the tensor, so those take a slower path that does not.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/AlongRows/Roll.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// The strips of a task. Its output rows are numbered through all its slices.
class Strips {
public:
  explicit Strips(const Kernel &kernel);

  void emitSafeRows() const;
  void emitOtherRows() const;

private:
  /// How many rows, from one end, reach the last that `isUnsafe`. That takes a
  /// slice and a row in it, counted from the same end, and falls with each.
  Index countUnsafe(function_ref<Condition(Index, Index)> isUnsafe) const;
  /// The strip at `first`, moved back to end with the row if it would pass it.
  RowLanes place(Index first, int64_t lanes) const {
    return {kernel, max(min(first, row.end - lanes), row.begin), lanes};
  }
  /// Whether the full strip at `first` touches nothing but its own rows.
  Condition isInside(Index first) const;
  /// Emits the strip at `first` with the shortest length that reaches the
  /// row's end: `lanes`, or one of `shorter`.
  void emitEdge(Interval block, Interval band, Index first, int64_t lanes,
                ArrayRef<int64_t> shorter) const;
  void emitInside(Interval block, Interval band, Index first) const;

  const Kernel &kernel;
  Emitter &b;
  Index slices;
  /// The output rows of a slice, and the elements of one.
  Interval rows, row;
  /// The rows in which any strip may use whole vectors.
  Interval safe;
};

} // namespace

Strips::Strips(const Kernel &kernel) : kernel(kernel), b(kernel.b) {
  const Task &task = kernel.task;
  slices = task.hasRows()
               ? task.images.getLength() * task.getDepth().getLength()
               : 1;
  rows = task.getRowsOrImages();
  row = {task.getColumns().begin * kernel.view.inner,
         task.getColumns().end * kernel.view.inner};

  RowLanes first = place(row.begin, kernel.plan.lanes);
  RowLanes last = place(row.end, kernel.plan.lanes);
  safe.begin = countUnsafe([&](Index slice, Index y) {
    return Roll(kernel, first, slice).underruns(rows.begin + y);
  });
  Index atEnd = countUnsafe([&](Index slice, Index y) {
    return Roll(kernel, last, slices - 1 - slice).overruns(rows.end - 1 - y);
  });
  safe.end = max(slices * rows.getLength() - atEnd, safe.begin);
}

Index Strips::countUnsafe(
    function_ref<Condition(Index, Index)> isUnsafe) const {
  Index slice =
      countWhile(b, slices - 1, [&](Index at) { return isUnsafe(at + 1, 0); });
  return slice * rows.getLength() +
         countWhile(b, rows.getLength(),
                    [&](Index y) { return isUnsafe(slice, y); });
}

Condition Strips::isInside(Index first) const {
  Condition isInRow = first + kernel.plan.lanes <= row.end;
  return isInRow & RowLanes(kernel, first, kernel.plan.lanes).isInside();
}

void Strips::emitInside(Interval block, Interval band, Index first) const {
  RowLanes strip(kernel, first, kernel.plan.lanes);
  Values noMasks(*kernel.view.getColumns().kernel.getConstant());
  emitFor(b, block, 1, [&](Index slice) {
    Roll(kernel, strip, slice).emit(band, noMasks, /*counts=*/nullptr);
  });
}

void Strips::emitEdge(Interval block, Interval band, Index first, int64_t lanes,
                      ArrayRef<int64_t> shorter) const {
  auto emitStrip = [&] {
    RowLanes strip = place(first, lanes);
    Values masks = strip.getMasks();
    Value counts = strip.countTaps();
    emitFor(b, block, 1, [&](Index slice) {
      Index origin = slice * rows.getLength() - rows.begin;
      Roll(kernel, strip, slice)
          .emit({max(band.begin, safe.begin - origin),
                 min(band.end, safe.end - origin)},
                masks, counts);
    });
  };
  emitIf(b, shorter.empty() ? true : row.end - first > shorter.front(),
         emitStrip, [&] {
           emitEdge(block, band, first, shorter.front(), shorter.drop_front());
         });
}

void Strips::emitSafeRows() const {
  // Small slices go a block at a time, and share each strip's masks. A large
  // one goes in bands, so that the strips of a band find its rows in the cache.
  const KernelPlan &plan = kernel.plan;
  AxisGeometry axis = getRollAxis(kernel.view);
  Index rowSize =
      max(kernel.view.getColumns().inputSize * kernel.view.inner, 1);
  Index blockSlices = max(plan.tile / max(axis.inputSize * rowSize, 1), 1);
  Index bandRows = max(plan.tile / (rowSize * axis.stride),
                       axis.kernel * VectorPlan::kMinBandWindows)
                       .onlyIf(blockSlices.equals(1), max(axis.outputSize, 1));

  emitFor(b, {0, slices}, blockSlices, [&](Index slice) {
    Interval block = {slice, min(slice + blockSlices, slices)};
    emitFor(b, rows, bandRows, [&](Index y) {
      Interval band = {y, min(y + bandRows, rows.end)};
      emitFor(b, row, plan.lanes, [&](Index first) {
        emitIf(
            b, isInside(first), [&] { emitInside(block, band, first); },
            [&] { emitEdge(block, band, first, plan.lanes, plan.tailLanes); });
      });
    });
  });
}

void Strips::emitOtherRows() const {
  int64_t lanes = kernel.plan.lanes;
  Index perSlice = max(rows.getLength(), 1);
  emitForAround(b, {0, slices * rows.getLength()}, safe, [&](Index number) {
    emitFor(b, row, lanes, [&](Index first) {
      emitIf(b, isInside(first), nullptr, [&] {
        RowLanes strip = place(first, lanes);
        Roll(kernel, strip, number / perSlice)
            .emitCarefully(rows.begin + number % perSlice);
      });
    });
  });
}

void pool::emitRollKernel(const Kernel &kernel) {
  Strips strips(kernel);
  strips.emitSafeRows();
  // These come last, as the excess of the others may have landed on them.
  strips.emitOtherRows();
}
