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

#include "Conversion/PoolToVector/Axis/Band.h"
#include "Conversion/PoolToVector/Axis/Slice.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include "Conversion/PoolToVector/Kernels/RowLanes.h"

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
  LinePlan() : KernelPlan("line") {}
  void emit(const Kernel &base) const override;

  int64_t lanes = 1;
  SlicePlan slices;
  /// The windows that the vertical pass reduces together, and the most taps
  /// that it unrolls.
  int64_t height = 1, maxUnrolled = 1;
  /// Whether those windows are a band, and not a span.
  bool hasBands = false;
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
  void reduceDown(Index y) const;
  void reduceDownInBands() const;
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

void Lines::reduceDown(Index y) const {
  Slice own = slice;
  own.image = getImage(y);
  Span rows(kernel.view.getRows(), y, kernel.plan.height);
  forEachChunk(b, onInput, kernel.plan.lanes, [&](Chunk chunk) {
    SmallVector<StateList> lines =
        own.reduceDown(rows, 0, chunk, limits, kernel.plan.maxUnrolled);
    for (auto [line, state] : llvm::enumerate(lines))
      scratch.write(locate(0, y + static_cast<int64_t>(line), chunk.offset),
                    state);
  });
}

void Lines::reduceDownInBands() const {
  Bands bands(kernel.view.getRows(), kernel.plan.height);
  bands.forEach(b, band, [&](Index y, Index windows) {
    forEachChunk(
        b, onInput, Bands::kVectors * kernel.plan.lanes, [&](Chunk chunk) {
          auto read = [&](Index row) {
            return slice.read(row, 0, chunk, limits);
          };
          bands.reduce(kernel, y, windows, chunk.lanes, limits, spare, read,
                       [&](Index index, const StateList &state) {
                         scratch.write(
                             locate(0, bands.getOutput(y, index), chunk.offset),
                             state);
                       });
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
  if (kernel.plan.hasBands)
    reduceDownInBands();
  else
    emitFor(b, band, kernel.plan.height, [&](Index y) { reduceDown(y); });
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

void LinePlan::emit(const Kernel &base) const {
  Planned<LinePlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const LinePlan &plan = kernel.plan;
  const View &view = kernel.view;
  const Task &task = kernel.task;
  Interval rows = task.getRowsOrImages(), row = task.getColumns();

  // Short lines go many at a time, so that none is read while it is in flight.
  Index width = clamp(row.getLength(), 1, plan.tile);
  int64_t unit = hasBands ? Bands(view.getRows(), plan.height).countOutputs()
                          : plan.height;
  Index height =
      min(max(getLineLength(view, plan.tile) / getLineLength(view, width), 1) *
              unit,
          ceilDiv(max(rows.getLength(), 1), plan.height) * plan.height);
  int64_t levels = countLevels(*view.getColumns().kernel.getConstant()) + 1;
  // Whole vectors and runs that start in the last line of a level end within
  // it, and the next starts on a vector.
  Index used =
      ceilDiv(height, plan.height) * plan.height * getLineLength(view, width) +
      getLineLength(view, 0);
  Index levelSize = (ceilDiv(used, lanes) + 1) * lanes;
  BufferGroup scratch(
      b, kernel.createScratch(levelSize * levels, TapLimits::of(view.axes)));
  BufferGroup spare(
      b, hasBands ? kernel.createScratch(plan.height * Bands::kVectors * lanes,
                                         TapLimits::of(view.axes))
                  : Values());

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
  plan->maxUnrolled =
      Span::kMaxUnrolled / problem.countParts() / problem.countParts();
  plan->height =
      Span::chooseCount(view.getRows(), problem.countLiveStates() / 2);
  int64_t bandRows = Bands::chooseCount(view.getRows(), /*isOuter=*/true);
  plan->hasBands = bandRows > 1 && !Bands::isSpanBetter(view.getRows());
  plan->slices = SlicePlan::get(problem, /*isAlongRow=*/true);
  if (plan->hasBands)
    plan->height = bandRows;
  // All the levels of its lines are to fit the scratch.
  int64_t bytes =
      problem.countParts() * problem.getLaneBits(problem.getWindowLimits()) / 8;
  int64_t room = problem.target.scratchBytes /
                 (2 * bytes * plan->height *
                  (countLevels(*columns.kernel.getConstant()) + 1));
  // A tile is no shorter than the window, so that little is reduced twice.
  int64_t extent = *columns.getExtent().getConstant();
  plan->tile =
      llvm::divideCeilSigned(std::max(std::clamp<int64_t>(room, 1, kLineTile) /
                                          view.inner.getBounds().high,
                                      2 * extent),
                             *columns.stride.getConstant());
  plan->needManyIfWide(extent);
  if (extent > kLineTile / 4)
    plan->needs.push_back(
        {"rows of " + std::to_string(extent / kMaxWindowsPerRow),
         [extent](const View &seen) {
           return seen.getColumns().inputSize >= extent / kMaxWindowsPerRow;
         }});
  plan->grain->outputs = std::array{plan->lanes, plan->height,
                                    plan->slices.count}[view.axes.size() - 1];

  plan->blocking = describeBlocking(plan->lanes, "row", 1, plan->height);
  plan->reason = "windows are large or padded";
  auto levels = static_cast<double>(countLevels(*columns.kernel.getConstant()));
  double down = plan->slices.estimateReads(
      view, (plan->hasBands ? Bands::estimateReads : Span::estimateReads)(
                view.getRows(), plan->height));
  double runs = std::min<double>(estimateTaps(columns), kMaxTopRuns);
  double steps =
      ((down + 2 + ((kRadix + 1) * levels) + runs) * estimateStride(columns)) +
      4;
  plan->cost = steps / static_cast<double>(plan->lanes);
  if (int64_t stride = *columns.stride.getConstant();
      stride > RowLanes::kMaxStride) {
    int64_t unit = *view.inner.getConstant();
    plan->cost +=
        (runs + 2) /
        static_cast<double>(unit * countPicked(plan->lanes, unit, stride));
  }
  return plan;
}
