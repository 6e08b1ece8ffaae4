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

#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include "Conversion/PoolToVector/Kernels/Roll.h"

using namespace mlir;
using namespace mlir::pool;

/// The most loads for one vector.
static constexpr int64_t kMaxRollLoads = 18;
/// The most elements from the first tap of a row to its last. The rows that so
/// wide a window would read past are slow.
static constexpr int64_t kMaxRollExtent = 1024;
/// A band is at least this many windows high, as it reads again the rows that
/// it shares with the next.
static constexpr int64_t kMinBandWindows = 4;

namespace {
struct RollPlan : KernelPlan {
  void emit(const Kernel &base) const override;

  /// The length of a full strip, and then the lengths for the end of a row,
  /// longest first.
  int64_t lanes = 1;
  SmallVector<int64_t, 2> tailLanes;
  /// About how many input elements it stays within at a time.
  int64_t tile = 1;
  /// Input elements this far apart compete for one set of the cache.
  int64_t way = 1;
};

/// The strips of a task. Its output rows are numbered through all its slices.
class Strips {
public:
  explicit Strips(const Planned<RollPlan> &kernel);

  void emitSafeRows() const;
  void emitOtherRows() const;

private:
  /// How many rows, from one end, reach the last that `isUnsafe`. That takes a
  /// slice and a row in it, counted from the same end, and falls with each.
  Index countUnsafe(function_ref<Condition(Index, Index)> isUnsafe) const;
  RowLanes place(Index first, int64_t lanes) const {
    return {kernel, shiftInwards(first, lanes, row), lanes};
  }
  /// The full strip `number` of a row.
  RowLanes getStrip(Index number) const {
    return place(row.begin + number * kernel.plan.lanes, kernel.plan.lanes);
  }
  Index countStrips() const {
    return ceilDiv(row.getLength(), kernel.plan.lanes);
  }
  /// Emits `body` for the safe rows of `band` in `block`, as up to three parts
  /// that each have the same rows in all their slices.
  void forEachSafePart(Interval block, Interval band,
                       function_ref<void(Interval, Interval)> body) const;
  /// Emits the strip at `first` with the shortest length that reaches the
  /// row's end: `lanes`, or one of `shorter`.
  void emitEdge(Interval block, Interval band, Index first, int64_t lanes,
                ArrayRef<int64_t> shorter) const;
  void emitInside(Interval block, Interval band) const;

  const Planned<RollPlan> &kernel;
  Emitter &b;
  Index slices;
  /// The output rows of a slice, and the elements of one.
  Interval rows, row;
  /// The rows in which any strip may use whole vectors.
  Interval safe;
  /// The strips that touch nothing but their own rows.
  Interval inside;
};

} // namespace

Strips::Strips(const Planned<RollPlan> &kernel) : kernel(kernel), b(kernel.b) {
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
  Index count = countStrips().onlyIf(row.getLength() >= kernel.plan.lanes, 0);
  inside.begin = countWhile(
      b, count, [&](Index number) { return !getStrip(number).isInside(); });
  inside.end = count - countWhile(b, count - inside.begin, [&](Index back) {
                 return !getStrip(count - 1 - back).isInside();
               });
}

Index Strips::countUnsafe(
    function_ref<Condition(Index, Index)> isUnsafe) const {
  Index slice =
      countWhile(b, slices - 1, [&](Index at) { return isUnsafe(at + 1, 0); });
  return slice * rows.getLength() +
         countWhile(b, rows.getLength(),
                    [&](Index y) { return isUnsafe(slice, y); });
}

void Strips::emitInside(Interval block, Interval band) const {
  Values noMasks(*kernel.view.getColumns().kernel.getConstant());
  auto forEachStrip = [&](Index slice, function_ref<void(const Roll &)> body) {
    emitFor(b, inside, 1, [&](Index number) {
      // The row is long enough, which saves a clamp for each strip.
      int64_t lanes = kernel.plan.lanes;
      RowLanes strip(kernel, min(row.begin + number * lanes, row.end - lanes),
                     lanes);
      body(Roll(kernel, strip, slice, /*isInRow=*/true));
    });
  };
  emitIf(b, inside.begin < inside.end, [&] {
    emitFor(b, block, 1, [&](Index slice) {
      if (carriesRows(getRollAxis(kernel.view))) {
        forEachStrip(slice, [&](const Roll &roll) {
          roll.emit(band, noMasks, nullptr);
        });
        return;
      }
      // With nothing to carry, memory is best read in its order.
      emitFor(b, band, 1, [&](Index y) {
        forEachStrip(slice,
                     [&](const Roll &roll) { roll.emitRow(y, noMasks); });
      });
    });
  });
}

void Strips::forEachSafePart(
    Interval block, Interval band,
    function_ref<void(Interval, Interval)> body) const {
  // Only the first and the last slice of the safe rows may have others too.
  Index height = max(rows.getLength(), 1);
  Interval whole = {min(ceilDiv(safe.begin, height) * height, safe.end), 0};
  whole.end = max(safe.end / height * height, whole.begin);
  emitFor(b, {0, 3}, 1, [&](Index part) {
    auto choose = [&](Index first, Index second, Index third) {
      Index later = second.onlyIf(part.equals(1), third);
      return first.onlyIf(part.equals(0), later);
    };
    Index begin = choose(safe.begin, whole.begin, whole.end);
    Index end = choose(whole.begin, whole.end, safe.end);
    Index slice =
        choose(safe.begin / height, whole.begin / height, whole.end / height);
    Index top = rows.begin + (begin - slice * height);
    Interval some = {max(band.begin, top), min(band.end, top + (end - begin))};
    Index last = (whole.end / height).onlyIf(part.equals(1), slice + 1);
    emitIf(b, some.begin < some.end, [&] {
      body({max(block.begin, slice), min(block.end, last)}, some);
    });
  });
}

void Strips::emitEdge(Interval block, Interval band, Index first, int64_t lanes,
                      ArrayRef<int64_t> shorter) const {
  auto emitStrip = [&] {
    RowLanes strip = place(first, lanes);
    Values masks = strip.getMasks();
    Value counts = strip.countTaps();
    emitFor(b, block, 1, [&](Index slice) {
      Roll(kernel, strip, slice).emit(band, masks, counts);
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
  const RollPlan &plan = kernel.plan;
  AxisGeometry axis = getRollAxis(kernel.view);
  Index rowSize =
      max(kernel.view.getColumns().inputSize * kernel.view.inner, 1);
  Index blockSlices = max(plan.tile / max(axis.inputSize * rowSize, 1), 1);
  Index bandRows = max(plan.tile / 2 / (rowSize * axis.stride),
                       axis.kernel * kMinBandWindows);
  // Where all rows fall on one set of the cache, a band leaves a way free.
  int64_t ways = kernel.target.memory.cacheWays;
  if (axis.kernel.isAtMost((ways - 1) / 2))
    bandRows =
        (ways - axis.kernel).onlyIf((rowSize % plan.way).equals(0), bandRows);
  bandRows = bandRows.onlyIf(blockSlices.equals(1), max(axis.outputSize, 1));

  emitFor(b, {0, slices}, blockSlices, [&](Index slice) {
    Interval block = {slice, min(slice + blockSlices, slices)};
    emitFor(b, rows, bandRows, [&](Index y) {
      Interval band = {y, min(y + bandRows, rows.end)};
      emitInside(block, band);
      forEachSafePart(block, band, [&](Interval some, Interval safeRows) {
        emitForAround(b, {0, countStrips()}, inside, [&](Index number) {
          emitEdge(some, safeRows, row.begin + number * plan.lanes, plan.lanes,
                   plan.tailLanes);
        });
      });
    });
  });
}

void Strips::emitOtherRows() const {
  Index perSlice = max(rows.getLength(), 1);
  emitForAround(b, {0, slices * rows.getLength()}, safe, [&](Index number) {
    emitForAround(b, {0, countStrips()}, inside, [&](Index strip) {
      Roll(kernel, getStrip(strip), number / perSlice)
          .emitCarefully(rows.begin + number % perSlice);
    });
  });
}

void RollPlan::emit(const Kernel &base) const {
  Planned<RollPlan> kernel = {base, *this};
  Strips strips(kernel);
  strips.emitSafeRows();
  // These come last, as the excess of the others may have landed on them.
  strips.emitOtherRows();
}

std::unique_ptr<KernelPlan> pool::planRoll(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns(), rows = view.getRows();
  // Each tap along an axis may need a mask and a register, and so do checks.
  int64_t maxTaps = problem.target.registers.vectors -
                    (problem.reduction.checksForNaN() ? 2 : 1);
  if (!RowLanes::suits(problem) ||
      !columns.stride.isAtMost(RowLanes::kMaxStride) ||
      !(columns.getExtent() * view.inner).isAtMost(kMaxRollExtent) ||
      !llvm::all_of(view.axes, [&](const AxisGeometry &axis) {
        return isRegular(axis, maxTaps);
      }))
    return nullptr;

  bool isStrided = !columns.stride.is(1);
  // Whole pixels make long or odd vectors, which LLVM takes apart where
  // masks and borders carry them from block to block.
  if (isStrided && !view.inner.is(1) &&
      !llvm::all_of(view.axes, std::mem_fn(&AxisGeometry::isAlwaysInside)))
    return nullptr;
  int64_t loads =
      *(view.getDepth().kernel * (carriesRows(rows) ? 1 : rows.kernel) *
        (isStrided ? columns.stride : columns.kernel))
           .getConstant();
  if (loads * problem.countParts() > kMaxRollLoads)
    return nullptr;

  // A row may be half a vector long, or less in a narrow type.
  SmallVector<int64_t, 3> lengths = {
      problem.getLanes(problem.getWindowLimits())};
  while (lengths.back() > (lengths.size() == 1 ? 4 : 16) && lengths.size() < 3)
    lengths.push_back(lengths.back() / 2);
  if (isStrided)
    for (int64_t &length : lengths)
      length = problem.roundToPixels(length);
  lengths.erase(llvm::unique(lengths), lengths.end());
  // Under a stride, the taps are shuffled out of two loads.
  if (isStrided && !((columns.getExtent() - columns.stride) * view.inner -
                     columns.stride * lengths.back())
                        .isAtMost(0))
    return nullptr;

  auto plan = std::make_unique<RollPlan>();
  plan->lanes = lengths.front();
  llvm::append_range(plan->tailLanes, llvm::drop_begin(lengths));
  // A block of small slices fills half of the cache.
  plan->tile = problem.target.memory.cacheBytes / 2 * 8 /
               problem.getLaneBits(problem.getWindowLimits());
  plan->way = problem.target.memory.getWayBytes() / problem.getElementBytes();
  plan->grain->outputs = view.axes.size() == 1 ? plan->lanes : 1;
  int64_t least = plan->lanes * *columns.stride.getConstant();
  plan->needs.push_back(
      {std::to_string(least) + " elements",
       [least](const View &seen) { return seen.getInputSize() >= least; },
       /*failsOnlyWhenTiny=*/true});

  plan->blocking = describeBlocking(plan->lanes, "row");
  plan->reason = "the window is small";
  // It has a copy for the inside, for each length of a strip on a border, and
  // for the rows at the tensor's ends.
  plan->instructions = 600 + 12 * loads * (llvm::size(lengths) + 2);

  auto taps = static_cast<double>(*columns.kernel.getConstant());
  Work work = {0, static_cast<double>(loads), 1, static_cast<double>(loads), 0,
               3};
  work.combines += carriesRows(rows) ? estimateTaps(rows) - 1 : 0;
  if (isStrided) {
    // Narrow lanes cross the parts of a register in several steps.
    bool crosses =
        problem.target.lanes.shuffleBits < problem.target.registers.bits &&
        problem.getLaneBits(problem.getWindowLimits()) <= 16;
    work.combines += taps;
    work.shuffles = taps * (estimateStride(columns) - 1) *
                    (crosses || !view.inner.is(1) ? 2 : 1);
  }
  plan->work = work * (1 / static_cast<double>(plan->lanes));
  return plan;
}
