//===- WalkKernel.cpp - Small windows, along a row ------------------------===//
//
// Lanes run along the channels, and one window walks along a row. It reads each
// column once, and keeps in registers the windows that it has begun. The loop
// needs a pointer for each row and not for each tap, and is little code.
//
//   columns    c0 c1 c2 c3 c4
//   step 0    [c0]c1 c2             gives y0, and begins y1 with c2
//   step 1          [c2]c3 c4       gives y1, and begins y2 with c4
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Axis/Slice.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include "Conversion/PoolToVector/Kernels/Pixel.h"

using namespace mlir;
using namespace mlir::pool;

/// The most taps along an axis.
static constexpr int64_t kMaxWalkTaps = 7;
/// The most windows on a border that each have code of their own.
static constexpr int64_t kMaxUnrolledBorder = 3;
/// Vectors side by side share the steps of the pointers, but each is more code.
static constexpr int64_t kMaxWalkVectors = 4, kMaxRestVectors = 3;
/// Rows that walk together share loads, but each needs its pointers.
static constexpr int64_t kMaxWalkRows = 2;
/// The most loads in a step, if each may need a pointer of its own.
static constexpr int64_t kMaxFarReads = 16;
/// The vectors that a step needs besides the windows that it has begun.
static constexpr int64_t kStepVectors = 3;

namespace {
struct WalkPlan : KernelPlan {
  void emit(const Kernel &base) const override;

  int64_t lanes = 1, group = 1;
  /// The rows of outputs that walk together, and share the rows that they read.
  int64_t height = 1;
  Tail tail = Tail::Shorter;
  /// How many later windows a step has begun, and the first tap that it reads.
  int64_t begun = 0, firstNew = 0;
  /// Whether each step loops over all the channels, and so begins no window.
  bool isDeep = false;
  /// Whether one vector covers a pixel and a part of the next, whose results
  /// the next step overwrites.
  bool spills = false;
  /// For the pixels that no walk reaches.
  PixelPlan rest;
};

/// Some channels of a few rows of outputs. A list has a state for each row.
struct Walk {
  /// Computes the outputs before `end`.
  void emit(Index end) const;
  /// The columns of the taps of the `window` from `begin` up to `end`.
  SmallVector<StateList> read(const Span &window, int64_t begin, int64_t end,
                              Chunk chunk) const;
  /// The windows that are begun before the first step, for each chunk in turn.
  StateList begin() const;
  /// Finishes the `window`, and gives what is `begun` after it.
  StateList step(const Span &window, ArrayRef<Value> begun) const;

  const Planned<WalkPlan> &kernel;
  const Slice &slice;
  Span row;
  /// None if the plan is deep.
  ArrayRef<Chunk> chunks;
  const AxisGeometry &columns = kernel.view.getColumns();
  int64_t count = kernel.plan.begun, firstNew = kernel.plan.firstNew,
          stride = *columns.stride.getConstant();
  TapLimits limits = TapLimits::of(kernel.view.axes);
};
} // namespace

SmallVector<StateList> Walk::read(const Span &window, int64_t begin,
                                  int64_t end, Chunk chunk) const {
  TapLimits vertical = TapLimits::of(ArrayRef(kernel.view.axes).drop_back());
  return llvm::map_to_vector(llvm::seq(begin, end), [&](int64_t tap) {
    ClampedTap column = window.getTap(kernel, tap);
    auto readRow = [&](Index y) {
      return slice.read(y, column.position, chunk, vertical);
    };
    StateList state;
    for (const StateList &each :
         row.reduce({kernel, {chunk.lanes}, vertical, kMaxWalkTaps}, readRow))
      llvm::append_range(state, each);
    return kernel.keepIf(column.isOnInput, kernel.widen(state, limits), limits);
  });
}

StateList Walk::begin() const {
  StateList begun;
  for (Chunk chunk : chunks)
    for (int64_t index : llvm::seq(count))
      llvm::append_range(begun,
                         kernel.combine(read(Span(columns, 0), index * stride,
                                             firstNew, chunk)));
  return begun;
}

StateList Walk::step(const Span &window, ArrayRef<Value> begun) const {
  auto getOutputs = [&](int64_t index) {
    return std::array{slice.depth.first, row.first + index, window.first};
  };
  auto prepared = llvm::map_to_vector(llvm::seq(row.count), [&](int64_t index) {
    return kernel.prepare({slice.depth.axis, row.axis, window.axis},
                          getOutputs(index), limits);
  });
  StateList next;
  auto emitChunk = [&](Chunk chunk) {
    auto addBegun = [&](SmallVector<StateList> parts) {
      if (count > 0) {
        parts.insert(parts.begin(),
                     StateList(begun.take_front(parts[0].size())));
        begun = begun.drop_front(parts[0].size());
      }
      return kernel.combine(parts);
    };
    // The window that begins now has only the last of the new columns.
    SmallVector<StateList> parts =
        read(window, firstNew, count * stride, chunk);
    StateList last = kernel.combine(
        read(window, count * stride, *columns.kernel.getConstant(), chunk));
    parts.push_back(last);
    if (count > 1)
      parts = {kernel.combine(parts)};
    StateList windows = addBegun(parts);
    for (int64_t index : llvm::seq(row.count))
      kernel.writePixel(slice.image, getOutputs(index), chunk,
                        kernel.getState(windows, index), prepared[index],
                        limits);
    for (int64_t index : llvm::seq(count))
      llvm::append_range(next, index + 1 < count ? addBegun(parts) : last);
  };
  if (kernel.plan.isDeep)
    forEachChunk(kernel.b, kernel.task.channels, kernel.plan.lanes, emitChunk);
  llvm::for_each(chunks, emitChunk);
  return next;
}

void Walk::emit(Index end) const {
  StateList begun = begin();
  auto walk = [&](const AxisGeometry &known, Interval outputs) {
    begun = emitFold(kernel.b, {outputs.begin, min(outputs.end, end)}, 1, begun,
                     [&](Index x, ValueRange before) {
                       return step(Span(known, x), Values(before));
                     });
  };
  // Unrolled, a window on a border has a constant divisor, and no clamps.
  auto walkBorder = [&](Interval outputs) {
    std::optional<int64_t> length = outputs.getLength().getConstant();
    if (!length || *length > kMaxUnrolledBorder)
      return walk(columns, outputs);
    for (int64_t index : llvm::seq(*length))
      walk(columns, {outputs.begin + index, outputs.begin + index + 1});
  };
  Interval inside = columns.getInsideOutputs();
  // Padding that only `begin` meets makes no difference to a max.
  if (kernel.reduction.isIdempotent() && columns.padBefore.isAtMost(firstNew) &&
      inside.getLength().isAtLeast(1))
    inside.begin = 0;
  walkBorder({0, inside.begin});
  walk(columns.assumeInside(), inside);
  walkBorder({inside.end, columns.outputSize});
}

void WalkPlan::emit(const Kernel &base) const {
  Planned<WalkPlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const View &view = kernel.view;
  const AxisGeometry &columns = view.getColumns();
  // A max clamps the rows that are on padding. A sum would have to mask them.
  AxisGeometry rows = view.getRows();
  Interval all = kernel.task.getRows(), inside = rows.getInsideOutputs();
  Interval walked = all;
  if (!kernel.reduction.isIdempotent()) {
    walked.begin = clamp(inside.begin, all.begin, all.end);
    walked.end = clamp(inside.end, walked.begin, all.end);
    rows = rows.assumeInside();
  }
  walked.end = walked.end.onlyIf(
      Condition(height == 1) | (walked.getLength() >= height), walked.begin);
  // A vector that spills must stop short of the last pixel of either tensor.
  Interval whole = {walked.begin,
                    spills ? max(inside.end - 1, walked.begin) : walked.end};
  Index early = max(columns.getInsideOutputs().end - 1, 0);

  SlicePlan().forEach(kernel, kernel.task.images, [&](const Slice &slice) {
    emitFor(b, walked, height, [&](Index y) {
      if (!(walked.getLength() % height).is(0))
        y = shiftInwards(y, height, walked);
      Span row(rows, y, height);
      row.mayOverrun = false;
      if (spills)
        Walk{kernel, slice, row, Chunk{0, lanes}}.emit(
            columns.outputSize.onlyIf(y < whole.end, early));
      else if (isDeep)
        Walk{kernel, slice, row, {}}.emit(columns.outputSize);
      else
        forEachChunk(b, kernel.task.channels, lanes, group, tail,
                     [&](ArrayRef<Chunk> chunks) {
                       Walk{kernel, slice, row, chunks}.emit(
                           columns.outputSize);
                     });
    });
    emitForAround(b, all, whole, [&](Index y) {
      Condition isBelowTop = Condition(spills) & (y >= walked.begin);
      Index first = early.onlyIf(isBelowTop & (y < walked.end), 0);
      emitFor(b, {first, columns.outputSize}, 1, [&](Index x) {
        rest.emit(kernel, slice.image,
                  ArrayRef<Index>{slice.depth.first, y, x}.take_back(
                      view.axes.size()));
      });
    });
  });
}

/// Whether a vector of `lanes` may hold a pixel and a part of the next.
static bool maySpill(const Problem &problem, int64_t lanes) {
  const View &view = problem.view;
  return view.inner.getConstant() && view.inner.isAtMost(lanes - 1) &&
         view.inner.isAtLeast(lanes / 2) && view.hasDenseRows() &&
         view.hasDensePlanes() && !problem.job.reads(Reach::Channel) &&
         llvm::all_of(view.axes, [](const AxisGeometry &axis) {
           return axis.getInsideOutputs().getLength().isAtLeast(1);
         });
}

std::unique_ptr<KernelPlan> pool::planWalk(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns();
  if (!llvm::all_of(view.axes, [](const AxisGeometry &axis) {
        return isRegular(axis, kMaxWalkTaps);
      }))
    return nullptr;

  auto plan = std::make_unique<WalkPlan>();
  int64_t tall =
              *(view.getDepth().kernel * view.getRows().kernel).getConstant(),
          width = *columns.kernel.getConstant(),
          stride = *columns.stride.getConstant();
  // Only a short step of a pointer is free, and under a stride or on a short
  // row a walk shares too little to pay for the long ones.
  plan->isDeep = !problem.isNear(2) && view.inner.getConstant() &&
                 (stride > 1 || columns.outputSize.isAtMost(2 * width)) &&
                 tall * width <= problem.countPointers() + 1;
  if (!plan->isDeep && overlaps(columns) && columns.dilation.is(1)) {
    plan->begun = (width - 1) / stride;
    plan->firstNew = width - stride;
  }
  plan->lanes =
      problem.getLanes(TapLimits::of(ArrayRef(view.axes).drop_back()));
  int64_t least = std::max<int64_t>(
      llvm::PowerOf2Ceil(std::min(view.inner.getBounds().high, plan->lanes)),
      kMinLanes);
  plan->spills = least <= plan->lanes && maySpill(problem, least);
  if (plan->spills)
    plan->lanes = least;

  // Registers go first to more rows, which save loads, and then to more
  // vectors.
  int64_t room = plan->begun == 0
                     ? kMaxWalkVectors
                     : (problem.countLiveStates() - kStepVectors) / plan->begun;
  if (!plan->spills && plan->begun > 0)
    plan->height =
        Span::chooseCount(view.getRows(), std::min(room, kMaxWalkRows));
  double height = estimateTaps(view.getDepth()) *
                  Span::estimateReads(view.getRows(), plan->height) *
                  static_cast<double>(plan->height);
  int64_t fresh = width - plan->firstNew, reads = std::lround(height) * fresh;
  bool isNear = problem.isNear(columns.dilation * (fresh - 1));
  int64_t stepReads = isNear ? problem.target.budgets.stepLoads : kMaxFarReads;
  // A lane that no vector holds takes general registers from the pointers.
  bool isInWords = problem.getLaneBits({}) >
                   std::max<int64_t>(problem.target.lanes.integerBits, 32);
  if (view.inner.getConstant() && !plan->isDeep && !isInWords)
    plan->group = std::clamp<int64_t>(
        std::min(stepReads / reads, room / plan->height), 1, kMaxWalkVectors);
  plan->rest = PixelPlan::get(problem);
  plan->rest.group = std::min(plan->rest.group, kMaxRestVectors);
  // A task that is a part of one row, or that another spills into, cannot walk.
  if (plan->spills || view.axes.size() == 1)
    plan->grain.reset();
  else if (view.axes.size() == 2)
    plan->grain->outputs = plan->height;
  plan->blocking =
      describeBlocking(plan->lanes, "channels", plan->group, plan->height);
  plan->reason = plan->begun > 0
                     ? "the window is small, and shares columns with the next"
                     : "the window is small";

  // Each window on a border is a copy of the step, and so is the start.
  Interval inside = columns.getInsideOutputs();
  int64_t copies = 1 +
                   std::min(inside.begin.getBounds().high, kMaxUnrolledBorder) +
                   std::min((columns.outputSize - inside.end).getBounds().high,
                            kMaxUnrolledBorder);
  int64_t each =
      std::lround(1 + problem.reduction.countInstructions()) * plan->group;
  plan->instructions =
      40 + each * (copies * reads + tall * plan->firstNew) +
      copies * plan->group * plan->height * problem.countFinishing();
  plan->tail = problem.chooseTail(plan->instructions);

  // A pointer that has no register is loaded and stored at each step.
  double spilled =
      problem.countSpilled(isNear ? height : static_cast<double>(reads));
  auto together = static_cast<double>(plan->height);
  Work work = Work::read(static_cast<double>(reads) / together);
  work.combines += static_cast<double>(plan->begun) + std::log2(together) - 1;
  work.stores = 1;
  // A walk over a part of each pixel jumps over the rest.
  if (!plan->isDeep && !view.inner.isAtMost(plan->lanes * plan->group))
    work.skips = work.loads + work.stores;
  work.steps =
      (2 + (3 * spilled)) / (together * static_cast<double>(plan->group));
  plan->work =
      work * (1 / (plan->spills ? problem.estimateChannels()
                                : problem.countUsefulLanes(plan->lanes)));
  return plan;
}
