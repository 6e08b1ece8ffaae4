//===- LineKernel.cpp - Wide windows, through a line ----------------------===//
//
// Lanes run along a row. A vertical pass fills a line of scratch, with the
// identity where there is padding. Levels above it then hold runs of 4, 16
// and more taps, and a window is a few runs from each. The work grows with
// kh + log kw.
//
//   level 0   . . x x x x x x x x x x x x x      13 taps are
//   level 1   [-----] [-----] [-----]            3 runs of 4
//   level 0                           x          and 1 more
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Axis/AxisReducer.h"
#include "Conversion/PoolToVector/Axis/Slice.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include "Conversion/PoolToVector/Kernels/RowLanes.h"
#include "Support/Tensors.h"

using namespace mlir;
using namespace mlir::pool;

/// How many runs of the level below make a run, and the most runs that a window
/// takes from the top level.
static constexpr int64_t kRadix = 4, kMaxTopRuns = 7;
/// Past this stride, outputs are picked out of a line one at a time.
static constexpr int64_t kMaxPickedStride = 16;
/// The input elements of a row at a time, unless the window is wider.
static constexpr int64_t kLineTile = 1024;
/// A line is padded to the window, which must therefore be in proportion to the
/// row, and be counted in 32-bit lanes.
static constexpr int64_t kMaxWindowsPerRow = 16, kMaxLineExtent = 1 << 24;

/// How many levels above the input there are for a window of `taps`.
static int64_t countLevels(int64_t taps) {
  return taps <= kMaxTopRuns ? 0 : 1 + countLevels(taps / kRadix);
}

/// How many units of `unit` lanes a vector of outputs has. Under a long stride
/// they are fewer, as each comes with a stride's worth that is thrown away.
static int64_t countPicked(int64_t lanes, int64_t unit, int64_t stride) {
  uint64_t units = llvm::PowerOf2Ceil(llvm::divideCeil(lanes, unit));
  if (stride > RowLanes::kMaxStride)
    units = llvm::bit_floor(units * RowLanes::kMaxStride / stride);
  return stride > kMaxPickedStride ? 1 : std::max<int64_t>(units, 1);
}

namespace {
struct LinePlan : KernelPlan {
  void emit(const Kernel &base) const override;

  /// The rows that go at a time, of `rows`, and the lanes of one level for
  /// them.
  Index getHeight(const View &view, Index rows, Index width) const;
  Index getLevelSize(const View &view, Index height, Index width) const;

  int64_t lanes = 1;
  SlicePlan slices;
  AxisReducer down;
  /// The most outputs of a row that a line is filled for.
  int64_t tile = 1;
};

/// The levels, each of `levelSize`, and the room that bands need.
struct Scratch {
  BufferGroup &levels, &spare;
  Index levelSize;
};

/// The passes over a band of rows and a tile of columns, in one slice.
class Lines {
public:
  Lines(const Planned<LinePlan> &kernel, const Scratch &room,
        const Slice &slice, Interval band, Interval outputs);

  void emit() const;

private:
  void fillMargins() const;
  void reduceDown(const WindowGroup &rows) const;
  void buildLevel(int64_t level) const;
  StateList reduceAcross(Index y, const RowLanes &lanes) const;
  void writeOutputs(const RowLanes &lanes) const;

  Index getImage(Index y) const {
    return kernel.task.hasRows() ? slice.image : y;
  }
  /// Where a level has, for the output row `y`, what belongs to `offset` of the
  /// input rows.
  Index locate(int64_t level, Index y, Index offset) const {
    return (y - band.begin) * held.getLength() + level * levelSize +
           (offset - held.begin);
  }
  /// The elements between one run of `level` and the next in a window.
  Index getRunSpacing(int64_t level) const {
    return level == 0 ? columns.dilation * channels
                      : kRadix * getRunSpacing(level - 1);
  }

  const Planned<LinePlan> &kernel;
  Emitter &b;
  BufferGroup &scratch, &spare;
  const Slice &slice;
  const Span &depth = slice.depth;
  const AxisGeometry &columns;
  Interval band, outputs;
  Index channels;
  int64_t taps, levels;
  TapLimits limits;
  /// The offsets of the row that the lines hold, and those that are input.
  Interval held, onInput;
  Index levelSize;
};

} // namespace

/// The elements that a line holds for `count` output pixels.
static Index getLineLength(const View &view, Index count) {
  const AxisGeometry &columns = view.getColumns();
  return (count * columns.stride + columns.getExtent() - 1) * view.inner;
}

Lines::Lines(const Planned<LinePlan> &kernel, const Scratch &room,
             const Slice &slice, Interval band, Interval outputs)
    : kernel(kernel), b(kernel.b), scratch(room.levels), spare(room.spare),
      slice(slice), columns(kernel.view.getColumns()), band(band),
      outputs(outputs), channels(kernel.view.inner),
      taps(*columns.kernel.getConstant()), levels(countLevels(taps)),
      limits(TapLimits::of(kernel.view.axes)), levelSize(room.levelSize) {
  held.begin = columns.getStart(outputs.begin) * channels;
  held.end = held.begin + getLineLength(kernel.view, outputs.getLength());
  onInput = {clamp(0, held.begin, held.end),
             clamp(columns.inputSize * channels, held.begin, held.end)};
}

void Lines::fillMargins() const {
  if (columns.isAlwaysInside())
    return;
  // What runs over is a margin too, or is yet to be written.
  StateList identity = kernel.getIdentity(kernel.plan.lanes, limits);
  for (Interval margin :
       {Interval{held.begin, onInput.begin}, {onInput.end, held.end}})
    emitFor(b, margin, kernel.plan.lanes, [&](Index offset) {
      emitFor(b, band, 1,
              [&](Index y) { scratch.write(locate(0, y, offset), identity); });
    });
}

void Lines::reduceDown(const WindowGroup &rows) const {
  Slice own = slice;
  own.image = getImage(rows.span.first);
  forEachChunk(b, onInput, rows.reducer.getLanes(kernel.plan.lanes),
               [&](Chunk chunk) {
                 rows.reduce(
                     chunk.lanes, limits, spare,
                     [&](Index y) { return own.read(y, 0, chunk, limits); },
                     [&](Index index, const StateList &state) {
                       // A spare window of a span has a line of its own.
                       Index y = rows.reducer.isBand ? rows.getOutput(index)
                                                     : rows.span.first + index;
                       scratch.write(locate(0, y, chunk.offset), state);
                     });
               });
}

void Lines::buildLevel(int64_t level) const {
  // The lines are one run. What straddles two of them is never used.
  int64_t lanes = kernel.plan.lanes;
  Index spacing = getRunSpacing(level - 1);
  emitFor(b, {0, band.getLength() * held.getLength()}, lanes, [&](Index at) {
    scratch.write(
        level * levelSize + at,
        kernel.combine(llvm::map_to_vector(llvm::seq(kRadix), [&](int64_t run) {
          return scratch.read((level - 1) * levelSize + at + run * spacing,
                              lanes);
        })));
  });
}

StateList Lines::reduceAcross(Index y, const RowLanes &lanes) const {
  // The runs are the digits of the number of taps, in the radix.
  SmallVector<StateList> runs;
  int64_t done = 0, length = int64_t{1} << (levels * llvm::Log2_64(kRadix));
  for (int64_t level = levels; level >= 0; --level, length /= kRadix)
    for (; taps - done >= length; done += length)
      runs.push_back(scratch.read(locate(level, y, lanes.getTapOffset(done)),
                                  lanes.getWideLanes()));
  return lanes.pick(kernel.combine(runs));
}

void Lines::writeOutputs(const RowLanes &lanes) const {
  auto writeRow = [&](Index y, ValueRange prepared, ValueRange) {
    StateList windows =
        kernel.fit(reduceAcross(y, lanes), getCarriedLanes(lanes.lanes));
    Values results = kernel.finish(State(ArrayRef(windows)), prepared, limits,
                                   getImage(y), /*planeStep=*/0);
    kernel.write(getImage(y), {depth.first, y, 0}, lanes.first,
                 kernel.fit(results, lanes.lanes));
    return Values();
  };
  lanes.foldRows(depth, kernel.view.getRows(), band, lanes.countTaps(), {},
                 writeRow);
}

void Lines::emit() const {
  fillMargins();
  WindowGroup::forEach(kernel, kernel.plan.down, kernel.view.getRows(), band,
                       [&](const WindowGroup &rows) { reduceDown(rows); });
  for (int64_t level : llvm::seq(levels))
    buildLevel(level + 1);

  // Under a stride, a vector holds whole pixels.
  int64_t unit = columns.stride.is(1) ? 1 : *channels.getConstant();
  int64_t maxUnits =
      countPicked(kernel.plan.lanes, unit, *columns.stride.getConstant());
  forEachChunk(
      b, {outputs.begin * (channels / unit), outputs.end * (channels / unit)},
      maxUnits, [&](Chunk chunk) {
        writeOutputs(RowLanes(kernel, chunk.offset * unit, chunk.lanes * unit));
      });
}

Index LinePlan::getHeight(const View &view, Index rows, Index width) const {
  // Short lines go many at a time, so that none is read while it is in flight.
  Index groups = max(getLineLength(view, tile) / getLineLength(view, width), 1);
  return min(groups * down.countOutputs(view.getRows()),
             ceilDiv(max(rows, 1), down.count) * down.count);
}

Index LinePlan::getLevelSize(const View &view, Index height,
                             Index width) const {
  // The height is in whole groups, and their lines are no longer than a tile's.
  Index used =
      min(ceilDiv(height, down.count) * down.count * getLineLength(view, width),
          down.countOutputs(view.getRows()) * getLineLength(view, tile));
  // Whole vectors and runs that start in the last line of a level end within
  // it, and the next starts on a vector.
  return (ceilDiv(used + getLineLength(view, 0), lanes) + 1) * lanes;
}

void LinePlan::emit(const Kernel &base) const {
  Planned<LinePlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const View &view = kernel.view;
  const Task &task = kernel.task;
  Interval rows = task.getRowsOrImages(), row = task.getColumns();
  Index width = clamp(row.getLength(), 1, tile);
  Index height = getHeight(view, rows.getLength(), width);
  Index levelSize = getLevelSize(view, height, width);
  int64_t levels = countLevels(*view.getColumns().kernel.getConstant()) + 1;
  TapLimits limits = TapLimits::of(view.axes);
  BufferGroup scratch(b, kernel.createScratch(levelSize * levels, limits));
  BufferGroup spare(b, kernel.createScratch(
                           down.getSpareSize(view.getRows(), lanes), limits));

  Interval images = task.hasRows() ? task.images : Interval{0, 1};
  slices.forEach(kernel, images, [&](const Slice &slice) {
    emitFor(b, rows, height, [&](Index y) {
      emitFor(b, row, tile, [&](Index x) {
        Lines(kernel, {scratch, spare, levelSize}, slice,
              {y, min(y + height, rows.end)}, {x, min(x + tile, row.end)})
            .emit();
      });
    });
  });
}

std::unique_ptr<KernelPlan> pool::planLine(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns();
  if (!RowLanes::suits(problem) ||
      !((columns.getExtent() + columns.stride) * view.inner)
           .isAtMost(kMaxLineExtent))
    return nullptr;

  auto plan = std::make_unique<LinePlan>();
  plan->lanes = problem.getLanes(problem.getWindowLimits());
  plan->down = AxisReducer::choose(view.getRows(), problem, /*isOuter=*/true);
  plan->slices = SlicePlan::get(problem, /*isAlongRow=*/true);
  // All the levels of its lines are to fit the scratch.
  int64_t bytes = problem.getStateBytes(problem.getWindowLimits()),
          levels = countLevels(*columns.kernel.getConstant());
  int64_t room = problem.target.budgets.scratchBytes /
                 (2 * bytes * plan->down.count * (levels + 1));
  // A tile is no shorter than the window, so that little is reduced twice.
  int64_t extent = *columns.getExtent().getConstant();
  plan->tile =
      llvm::divideCeilSigned(std::max(std::clamp<int64_t>(room, 1, kLineTile) /
                                          view.inner.getBounds().high,
                                      2 * extent),
                             *columns.stride.getConstant());
  plan->needManyIfWide(extent);
  // Under a long stride, a short row does not pay for its line.
  constexpr int64_t kFewWindows = 4;
  if (plan->needs.empty() && !columns.stride.isAtMost(RowLanes::kMaxStride) &&
      view.inner.is(1) && view.axes.size() > 1)
    plan->needWindows(kFewWindows);
  if (extent > kLineTile / 4)
    plan->needs.push_back(
        {"rows of " + std::to_string(extent / kMaxWindowsPerRow),
         [extent](const View &seen) {
           return seen.getColumns().inputSize >= extent / kMaxWindowsPerRow;
         }});
  plan->grain->outputs = std::array{plan->lanes, plan->down.count,
                                    plan->slices.count}[view.axes.size() - 1];

  plan->blocking = describeBlocking(plan->lanes, "row", 1, plan->down.count);
  plan->reason = "windows are large or padded";
  Index width = clamp(columns.outputSize, 1, plan->tile);
  Index height = plan->getHeight(view, Index::unknown({1, kMaxSize}), width);
  plan->scratchBytes = (plan->getLevelSize(view, height, width) * (levels + 1) +
                        plan->down.getSpareSize(view.getRows(), plan->lanes)) *
                           bytes +
                       plan->slices.getScratchBytes(problem);
  plan->instructions = 250 + plan->down.instructions + 30 * levels;

  // A column goes down into the first level, and from there into each other.
  auto readShifted = [](double count) { return Work{0, count, 1, count}; };
  Work column = plan->slices.estimateWork(view, plan->down.reads) +
                plan->down.work + Work{0, 0, 1} +
                readShifted(kRadix) * static_cast<double>(levels);
  // A vector of outputs is picked out of a stride's worth of vectors.
  int64_t stride = *columns.stride.getConstant(),
          unit = stride == 1 ? 1 : *view.inner.getConstant();
  auto picked =
      static_cast<double>(unit * countPicked(plan->lanes, unit, stride));
  double runs = std::min<double>(estimateTaps(columns), kMaxTopRuns),
         vectors = stride > kMaxPickedStride
                       ? 1
                       : picked * estimateStride(columns) /
                             static_cast<double>(plan->lanes);
  Work outputs = readShifted(runs * vectors);
  outputs.shuffles = stride == 1 ? 0 : vectors * (unit == 1 ? 1 : 2);
  // The loops over short lines are many, and each has its start and its end.
  outputs.steps = 12;
  column.steps += 6 * estimateTaps(view.getDepth());
  plan->work =
      column * (estimateStride(columns) / static_cast<double>(plan->lanes)) +
      outputs * (1 / picked);
  return plan;
}
