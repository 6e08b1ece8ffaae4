//===- SweepKernel.cpp - Planes turned into channels ----------------------===//
//
// Lanes run along a group of planes, so that they all have the same windows,
// however irregular those are. The rows that the windows of an output row hold
// are reduced once. Square blocks of that are transposed into a line of
// scratch, and the results are transposed back.
//
//   plane a   x x x x        a b c d    column 0  -+
//   plane b   x x x x  --->  a b c d    column 1  -+-> window 0
//   plane c   x x x x        a b c d    column 2  -+-> window 1
//   plane d   x x x x        a b c d    column 3  -+
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Axis/Span.h"
#include "Conversion/PoolToVector/Kernels/Kernel.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include "Dialect/Numbering.h"

using namespace mlir;
using namespace mlir::pool;

/// The columns that a line has room for, which stays in the first cache.
static constexpr int64_t kLineColumns = 128;
/// With this many taps both down and across, a sum stays in `f32`.
static constexpr int64_t kMaxSweepTaps = Reduction::kMaxStepsInF32 / 2;
/// A larger block takes more shuffles for each element, and too many registers.
static constexpr int64_t kMaxBlock = 8;
/// The planes of a group share the cost of finding each window.
static constexpr int64_t kMaxBlocksInGroup = 4;

namespace {
struct SweepPlan : KernelPlan {
  void emit(const Kernel &base) const override;

  /// The side of a block, and the planes of a group.
  int64_t block = 1, group = 1;
  TapLimits limits;
};

/// A part of one row of outputs, in a group of planes.
struct Sweep {
  void emit(Interval outputs) const;
  /// Reduces `columns` down, for as many planes from `plane` on.
  void fillBlock(Index plane, Chunk columns) const;
  Values reduceWindow(Index x) const;
  /// Stores `outputs`, for as many planes from `plane` on.
  void writeBlock(Index plane, Chunk outputs) const;

  /// If the group has too few planes, the spare ones repeat its last.
  Index getImage(Index plane) const {
    return min(planes.begin + plane, planes.end - 1);
  }
  Index locate(Index column) const {
    return (column - inputs.begin) * kernel.plan.group;
  }

  const Planned<SweepPlan> &kernel;
  /// The line, and the results of one chunk of outputs.
  BufferGroup &line, &finished;
  Interval planes;
  Index z, y;
  /// The columns that the line holds.
  Interval inputs;
};
} // namespace

/// Swaps the rows and the columns of a square. Each step interleaves pairs of
/// rows, in the ways that are one instruction: first their halves, and then the
/// lanes within each half.
static SmallVector<Values> transpose(const StateBuilder &builder,
                                     SmallVector<Values> rows) {
  constexpr int64_t kHalf = kMaxBlock / 2;
  int64_t size = llvm::size(rows);
  for (int64_t bit = size / 2; bit > 0; bit /= 2) {
    int64_t unit = bit == kHalf ? kHalf : 1,
            run = bit == kHalf ? size : std::min(size, kHalf);
    SmallVector<int64_t> low, high;
    for (int64_t lane : llvm::seq(size)) {
      int64_t place = lane % run / unit;
      low.push_back((place % 2 * size) + (lane - (lane % run)) +
                    (place / 2 * unit) + (lane % unit));
      high.push_back(low.back() + (run / 2));
    }
    for (int64_t row : llvm::seq(size))
      if ((row & bit) == 0) {
        Values first = rows[row], second = rows[row + bit];
        rows[row] = builder.shuffle(first, second, low);
        rows[row + bit] = builder.shuffle(first, second, high);
      }
  }
  return rows;
}

void Sweep::fillBlock(Index plane, Chunk columns) const {
  TapLimits limits = kernel.plan.limits;
  std::array axes = {kernel.view.getDepth(), kernel.view.getRows()};
  auto addRow = [&](ArrayRef<Index> taps, ValueRange partial) {
    SmallVector<Index, 3> at = getPositions(axes, {z, y}, taps);
    at.push_back(0);
    StateList row;
    for (int64_t index : llvm::seq(columns.lanes))
      llvm::append_range(
          row, kernel.read(getImage(plane + index), at, columns, limits));
    return kernel.combine({partial, row});
  };
  StateList sums = emitFoldNest(
      kernel.b, getTapsOnInput(axes, {z, y}),
      kernel.getIdentity(SmallVector<int64_t>(columns.lanes, columns.lanes),
                         limits),
      addRow);
  SmallVector<Values> square;
  for (int64_t index : llvm::seq(columns.lanes))
    square.emplace_back(kernel.getState(sums, index));
  for (auto [index, column] : llvm::enumerate(transpose(kernel, square)))
    line.write(locate(columns.offset + static_cast<int64_t>(index)) + plane,
               column);
}

Values Sweep::reduceWindow(Index x) const {
  const SweepPlan &plan = kernel.plan;
  const View &view = kernel.view;
  StateList window =
      Span(view.getColumns(), x)
          .reduce({kernel, {plan.group}, plan.limits, /*maxUnrolled=*/0},
                  [&](Index column) {
                    return line.read(locate(column), plan.group);
                  })
          .front();
  Values prepared =
      kernel.prepare({view.getDepth(), view.getRows(), view.getColumns()},
                     {z, y, x}, plan.limits);
  return kernel.finish(State(ArrayRef(window)), prepared, plan.limits,
                       planes.begin, /*planeStep=*/1);
}

void Sweep::writeBlock(Index plane, Chunk outputs) const {
  SmallVector<Values> square;
  for (int64_t index : llvm::seq(outputs.lanes))
    square.push_back(
        finished.read(index * kernel.plan.group + plane, outputs.lanes));
  square = transpose(kernel, square);
  // Spare planes are stored first.
  for (int64_t index : llvm::reverse(llvm::seq(outputs.lanes)))
    kernel.write(getImage(plane + index), {z, y, 0}, outputs.offset,
                 square[index]);
}

void Sweep::emit(Interval outputs) const {
  Emitter &b = kernel.b;
  int64_t block = kernel.plan.block;
  Index count = planes.getLength();
  emitFor(b, {0, count}, block, [&](Index first) {
    forEachChunk(b, inputs, block, [&](Chunk columns) {
      emitFor(b, {first, first + block}, columns.lanes,
              [&](Index plane) { fillBlock(plane, columns); });
    });
  });
  forEachChunk(b, outputs, block, [&](Chunk chunk) {
    emitFor(b, {0, chunk.lanes}, 1, [&](Index index) {
      finished.write(index * kernel.plan.group,
                     reduceWindow(chunk.offset + index));
    });
    emitFor(b, {0, count}, chunk.lanes,
            [&](Index plane) { writeBlock(plane, chunk); });
  });
}

void SweepPlan::emit(const Kernel &base) const {
  Planned<SweepPlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const Task &task = kernel.task;
  const AxisGeometry &columns = kernel.view.getColumns();
  SmallVector<Type, 2> types = kernel.job.getResultElements();
  types.front() = kernel.job.spec.getReducedType(
      kernel.job.input.getType().getElementType());
  BufferGroup line(b, kernel.createScratch(kLineColumns * group, limits));
  BufferGroup finished(b, kernel.createScratch(block * group, types));

  Index advance = columns.isAdaptive
                      ? ceilDiv(columns.inputSize, max(columns.outputSize, 1))
                      : columns.stride;
  Index tile = max(kLineColumns - columns.getExtent(), 0) / max(advance, 1) + 1;
  auto emitTile = [&](ArrayRef<Index> at, ValueRange) {
    Interval outputs = {at[3], min(at[3] + tile, task.getColumns().end)};
    Interval inputs = {
        max(columns.getStart(outputs.begin), 0),
        min(columns.getStart(outputs.end - 1) + columns.getExtent(),
            columns.inputSize)};
    Sweep{kernel, line,  finished, {at[0], min(at[0] + group, task.images.end)},
          at[1],  at[2], inputs}
        .emit(outputs);
    return Values();
  };
  emitFoldNest(
      b, {task.images, task.getDepth(), task.getRows(), task.getColumns()}, {},
      emitTile, {group, 1, 1, tile});
}

std::unique_ptr<KernelPlan> pool::planSweep(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns();
  // Its lanes are to be planes, and its blocks a run of outputs.
  if (!view.inner.is(1) || !problem.hasFewChannels() ||
      columns.outputSize.is(1))
    return nullptr;

  auto plan = std::make_unique<SweepPlan>();
  plan->limits = {
      std::min(problem.getWindowLimits().taps, kMaxSweepTaps * kMaxSweepTaps),
      2 * kMaxSweepTaps};
  plan->block = std::min(problem.getLanes(plan->limits), kMaxBlock);
  int64_t blocks = clamp(view.channels / plan->block, 1,
                         kMaxBlocksInGroup / problem.countParts())
                       .getBounds()
                       .high;
  plan->group = plan->block * llvm::bit_floor<uint64_t>(blocks);
  plan->grain->images = plan->group;
  plan->needs.push_back(
      {"windows of up to " + std::to_string(kMaxSweepTaps) +
           " rows and columns",
       [](const View &seen) {
         Condition isNarrow = seen.getColumns().getExtent() <= kMaxSweepTaps;
         return isNarrow & (seen.getDepth().kernel * seen.getRows().kernel <=
                            kMaxSweepTaps);
       }});
  plan->blocking = describeBlocking(plan->group, "planes");
  plan->reason = "irregular windows cover the rows";
  plan->scratchBytes = (kLineColumns + 2 * plan->block) * plan->group *
                       problem.getStateBytes(plan->limits);
  plan->instructions = 700;

  // Each column and each output is transposed, and goes through scratch.
  auto block = static_cast<double>(plan->block);
  Work transposing = {0, 0, 1, 0, std::log2(block), 2};
  double down = estimateTaps(view.getDepth()) * estimateTaps(view.getRows());
  Work column = Work{0, down, 0, down} + transposing;
  Work output =
      Work::read(estimateTaps(columns) + 1) + transposing + Work{0, 0, 1};
  plan->work = (column * estimateStride(columns) + output) * (1 / block);
  return plan;
}
