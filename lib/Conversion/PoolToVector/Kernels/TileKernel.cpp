//===- TileKernel.cpp - Windows reduced in registers ----------------------===//
//
// Lanes run along the channels. A short column of outputs goes from the input
// to the results in one pass, with no scratch memory. Each input row is reduced
// across once, and serves every window that holds it.
//
//   x x x -> r0 --+
//   x x x -> r1 --+--+--> y0 = r0, r1, r2
//   x x x -> r2 --+--+
//   x x x -> r3 -----+--> y1 = r1, r2, r3
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Axis/Span.h"
#include "Conversion/PoolToVector/Kernels/Kernel.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"

using namespace mlir;
using namespace mlir::pool;

/// The most taps along an axis of a window that is held in registers.
static constexpr int64_t kMaxTileTaps = 4;

/// The axis along which tiles run, and the one across it.
static std::pair<AxisGeometry, AxisGeometry> getTileAxes(const View &view) {
  if (view.axes.size() == 1)
    return {view.getColumns(), AxisGeometry()};
  return {view.getRows(), view.getColumns()};
}

namespace {
struct TilePlan : KernelPlan {
  void emit(const Kernel &base) const override;

  int64_t lanes = 1;
  /// The windows of a tile.
  int64_t height = 1;
  /// The most taps along one axis that are unrolled.
  int64_t maxUnrolled = 1;
  /// The vectors of channels that one step of their loop does.
  int64_t group = 1;
  Tail tail = Tail::Shorter;
};

/// One tile, but for its channels.
struct Tile {
  void emit() const;
  /// The windows' taps at the depth `z`, one window after another.
  StateList reduceSlice(Index z, ArrayRef<Chunk> chunks) const;
  /// The position of a pixel along the view's axes.
  SmallVector<Index, 3> place(Index z, Index y, Index x) const {
    if (kernel.view.axes.size() == 1)
      return {y};
    return {z, y, x};
  }

  const Planned<TilePlan> &kernel;
  Index image;
  Span depth, down, across;
};

} // namespace

StateList Tile::reduceSlice(Index z, ArrayRef<Chunk> chunks) const {
  TapLimits row = TapLimits::of(across.axis),
            window = TapLimits::of(kernel.view.axes);
  int64_t maxUnrolled = kernel.plan.maxUnrolled;
  auto reduceRow = [&](Index y) {
    auto read = [&](Index x) {
      return kernel.readPixel(image, place(z, y, x), chunks, row);
    };
    return kernel.widen(
        across.reduce({kernel, getLanes(chunks), row, maxUnrolled}, read)
            .front(),
        window);
  };
  StateList windows;
  for (const StateList &each :
       down.reduce({kernel, getLanes(chunks), window, maxUnrolled}, reduceRow))
    llvm::append_range(windows, each);
  return windows;
}

void Tile::emit() const {
  TapLimits window = TapLimits::of(kernel.view.axes);
  SmallVector<Values> prepared;
  for (int64_t index : llvm::seq(down.count))
    prepared.push_back(kernel.prepare(
        {depth.axis, down.axis, across.axis},
        {depth.first, down.getOutput(index), across.first}, window));

  auto emitChunk = [&](Chunk chunk) {
    // Only a window with no overlap is small enough to unroll in depth too.
    SpanTaps taps = {kernel, SmallVector<int64_t>(down.count, chunk.lanes),
                     window, down.count == 1 ? 2 : 1};
    StateList windows =
        depth.reduce(taps, [&](Index z) { return reduceSlice(z, chunk); })
            .front();
    for (int64_t index : llvm::reverse(llvm::seq(down.count)))
      kernel.writePixel(
          image, place(depth.first, down.getOutput(index), across.first), chunk,
          kernel.getState(windows, index), prepared[index], window);
  };
  forEachChunk(
      kernel.b, kernel.task.channels, kernel.plan.lanes, kernel.plan.group,
      kernel.plan.tail,
      [&](ArrayRef<Chunk> chunks) { llvm::for_each(chunks, emitChunk); });
}

void TilePlan::emit(const Kernel &base) const {
  Planned<TilePlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const Task &task = kernel.task;
  std::pair<AxisGeometry, AxisGeometry> axes = getTileAxes(kernel.view);
  const AxisGeometry &down = axes.first, &across = axes.second;
  Interval inside = across.getInsideOutputs();
  Interval rows = task.hasRows() ? task.getRows() : task.getColumns();

  emitNest(b, {task.images, task.getDepth()}, [&](ArrayRef<Index> at) {
    Span depth(kernel.view.getDepth(), at[1]);
    emitFor(b, rows, height, [&](Index y) {
      Span span(down, y, height);
      splitOnBorder(b, span, [&](const Span &known) {
        emitFor(b, inside, 1, [&](Index x) {
          Tile{kernel, at[0], depth, known, Span(across.assumeInside(), x)}
              .emit();
        });
      });
      emitForAround(b, {0, across.outputSize}, inside, [&](Index x) {
        Tile{kernel, at[0], depth, span, Span(across, x)}.emit();
      });
    });
  });
}

std::unique_ptr<KernelPlan> pool::planTile(const Problem &problem) {
  const View &view = problem.view;
  auto [down, across] = getTileAxes(view);
  bool isSmall =
      isRegular(down, kMaxTileTaps) && isRegular(across, kMaxTileTaps);
  if (!isRegular(view.getDepth()) || !isRegular(down) || !isRegular(across))
    return nullptr;

  auto plan = std::make_unique<TilePlan>();
  plan->lanes = problem.getLanes(TapLimits::of(across));
  plan->maxUnrolled = across.kernel.is(1)
                          ? Span::kMaxUnrolled / problem.countParts()
                          : kMaxTileTaps;
  Index limit = problem.countLiveStates() / 2;
  // Rows often fall on the same set of the cache, as the results' may too.
  if (isSmall)
    limit = min(limit, max(problem.target.memory.cacheWays - 1 - down.kernel,
                           0) / down.stride +
                           1);
  plan->height = Span::chooseCount(down, limit);
  plan->grain->outputs = view.axes.size() < 3 ? plan->height : 1;

  plan->blocking = describeBlocking(plan->lanes, "channels", 1, plan->height);
  plan->reason = isSmall ? "the window is small"
                         : "the windows of a column share their rows";
  double reads = estimateTaps(view.getDepth()) *
                 Span::estimateReads(down, plan->height) * estimateTaps(across);
  double steps = static_cast<double>(problem.target.budgets.stepLoads) /
                 (reads * static_cast<double>(plan->height));
  // A load that is far from the others takes a pointer, which may not have a
  // register.
  double pointers = reads * static_cast<double>(plan->height);
  if (problem.isNear(across.getExtent() - 1))
    pointers /= estimateTaps(across);
  double spilled =
      problem.target.registers.readsMemory ? 0 : problem.countSpilled(pointers);
  if (view.inner.getConstant() && spilled == 0)
    plan->group = std::clamp<int64_t>(std::lround(steps), 1, 4);
  // Taps that are not unrolled each take a step of a loop.
  auto height = static_cast<double>(plan->height);
  bool isUnrolled = across.kernel.isAtMost(plan->maxUnrolled);
  Work work = Work::read(reads);
  work.stores = 1;
  work.combines += std::log2(height);
  work.steps = (3 * spilled / height) + (isUnrolled ? 0 : 3 * reads) +
               (down.kernel.isAtMost(plan->maxUnrolled)
                    ? 0
                    : 3 * estimateTaps(down) / height) +
               (4 * estimateTaps(view.getDepth()) / height);
  // A row's pixels each start the loop over the channels anew.
  double lanes = problem.countUsefulLanes(plan->lanes);
  plan->work = work * (1 / lanes);
  plan->work.steps += 4 / (height * problem.estimateChannels());
  // It has a copy for the inside, and one for each kind of border.
  int64_t copies =
      llvm::all_of(view.axes, std::mem_fn(&AxisGeometry::isAlwaysInside)) &&
              (down.outputSize % plan->height).is(0)
          ? 1
          : 3;
  plan->instructions = copies * plan->group *
                       (std::lround(3 * std::min<double>(reads * height, 64) *
                                    problem.reduction.countInstructions()) +
                        plan->height * problem.countFinishing());
  plan->tail = problem.chooseTail(plan->instructions);
  return plan;
}
