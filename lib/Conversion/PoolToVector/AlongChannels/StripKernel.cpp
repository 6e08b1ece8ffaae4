//===- StripKernel.cpp - Large windows, an axis at a time -----------------===//
//
// Lanes run along the channels. For a few output rows, a tile of columns and a
// slab of channels, a vertical pass fills a strip that stays in a near cache,
// and a horizontal pass reads it. The work grows with kh + kw, not kh * kw.
//
//   x x x x x x
//   x x x x x x   down   s s s s s s   across   y y y y
//   x x x x x x   --->   s s s s s s   ----->   y y y y
//   x x x x x x
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Common/VerticalPass.h"
#include "Conversion/PoolToVector/Kernels.h"
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// A deeper slab reads longer runs, and a shallower one is smaller.
static constexpr int64_t kMaxSlabVectors = 8;
/// The widest window whose columns fit the scratch.
static constexpr int64_t kMaxStripExtent = 256;

/// Where code must be small, windows of up to this many taps are left to the loop kernel.
static constexpr int64_t kMaxTinyLoop = 121;

namespace {
struct StripPlan : KernelPlan {
  StripPlan() : KernelPlan("strip") {}
  void emit(const Kernel &base) const override;

  int64_t lanes = 1;
  /// The vectors of a slab.
  int64_t group = 1;
  /// The windows that are reduced together, down and across.
  int64_t height = 1, width = 1;
  /// The most taps along one axis that are unrolled.
  int64_t maxUnrolled = 1;
  /// The most outputs of a row that the strip is filled for.
  int64_t tile = 1;
};

/// Both passes over one block of rows, one tile and one slab.
struct Strip {
  /// Fills the strip with the reduction of each window's column.
  void reduceDown(const RowBlock &known) const;
  /// Reduces one row of the strip to the outputs of `columns`.
  void reduceAcross(Index row, const Span &columns) const;

  Index locate(Index row, Index x, Chunk chunk) const {
    return (row * width + x - inputs.begin) * slab.getLength() + chunk.offset;
  }
  void forEachVector(function_ref<void(Chunk, Chunk)> body) const {
    kernel.forEachChannels(
        {0, slab.getLength()}, kernel.plan.lanes, /*group=*/1,
        [&](ArrayRef<Chunk> chunks) {
          body(chunks.front(),
               {slab.begin + chunks.front().offset, chunks.front().lanes});
        });
  }

  const Planned<StripPlan> &kernel;
  const RowBlock &block;
  BufferGroup &scratch;
  TapLimits vertical;
  /// The columns that the strip has room for, and those that it holds.
  Index width;
  Interval inputs;
  Interval slab;
};

} // namespace

void Strip::reduceDown(const RowBlock &known) const {
  emitFor(kernel.b, inputs, 1, [&](Index x) {
    forEachVector([&](Chunk inStrip, Chunk inImage) {
      SmallVector<StateList> rows =
          known.reduce(kernel, inImage.lanes, vertical, [&](Index z, Index y) {
            return kernel.readPixel(block.image, {z, y, x}, inImage, vertical);
          });
      for (auto [row, state] : llvm::enumerate(rows))
        scratch.write(locate(static_cast<int64_t>(row), x, inStrip), state);
    });
  });
}

void Strip::reduceAcross(Index row, const Span &columns) const {
  TapLimits window = TapLimits::of(kernel.view.axes);
  auto getOutputs = [&](int64_t column) {
    return std::array{block.depth.first, block.rows.first + row,
                      columns.getOutput(column)};
  };
  SmallVector<Values> prepared;
  for (int64_t column : llvm::seq(columns.count))
    prepared.push_back(
        kernel.prepare({block.depth.axis, block.rows.axis, columns.axis},
                       getOutputs(column), window));

  forEachVector([&](Chunk inStrip, Chunk inImage) {
    SmallVector<StateList> windows = columns.reduce(
        {kernel, {inStrip.lanes}, window, kernel.plan.maxUnrolled},
        [&](Index x) {
          return kernel.widen(
              scratch.read(locate(row, x, inStrip), inStrip.lanes), window);
        });
    for (int64_t column : llvm::reverse(llvm::seq(columns.count)))
      kernel.writePixel(block.image, getOutputs(column), inImage,
                        windows[column], prepared[column], window);
  });
}

static void emitStrip(const Strip &strip, Interval outputs) {
  const Planned<StripPlan> &kernel = strip.kernel;
  const RowBlock &block = strip.block;
  Emitter &b = kernel.b;
  splitOnBorder(b, block.rows, [&](const Span &rows) {
    strip.reduceDown({block.image, block.depth, rows, block.maxUnrolled});
  });
  emitFor(b, outputs, kernel.plan.width, [&](Index x) {
    splitOnBorder(b, Span(kernel.view.getColumns(), x, kernel.plan.width),
                  [&](const Span &columns) {
                    emitFor(b, block.rows.getWindows(), 1, [&](Index row) {
                      strip.reduceAcross(row, columns);
                    });
                  });
  });
}

void StripPlan::emit(const Kernel &base) const {
  Planned<StripPlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const StripPlan &plan = *this;
  const AxisGeometry &columns = kernel.view.getColumns();
  // The slabs are equally deep, so the last may overlap the one before.
  Index channels = kernel.view.inner;
  Index slabs = max(ceilDiv(channels, plan.lanes * plan.group), 1);
  Index depth = clamp(ceilDiv(channels, slabs * plan.lanes) * plan.lanes, 1,
                      max(min(channels, plan.lanes * plan.group), 1));
  Index reach = (plan.tile - 1) * columns.stride + columns.getExtent();
  Index width = min(reach, columns.inputSize);

  TapLimits vertical = TapLimits::of(ArrayRef(kernel.view.axes).drop_back());
  BufferGroup scratch(
      b, kernel.createScratch(plan.height * width * depth, vertical));
  auto emitBlock = [&](const RowBlock &block) {
    emitFor(b, {0, columns.outputSize}, plan.tile, [&](Index x) {
      Index start = columns.getStart(x);
      Interval inputs = {clamp(start, 0, columns.inputSize - 1),
                         min(start + reach, columns.inputSize)};
      emitFor(b, {0, channels}, depth, [&](Index first) {
        first = min(first, channels - depth);
        emitStrip({kernel,
                   block,
                   scratch,
                   vertical,
                   width,
                   inputs,
                   {first, first + depth}},
                  {x, min(x + plan.tile, columns.outputSize)});
      });
    });
  };
  const Task &task = kernel.task;
  emitNest(b, {task.images, task.getDepth()}, [&](ArrayRef<Index> at) {
    emitFor(b, task.getRows(), height, [&](Index y) {
      emitBlock({at[0], Span(kernel.view.getDepth(), at[1]),
                 Span(kernel.view.getRows(), y, height), maxUnrolled});
    });
  });
}

std::unique_ptr<KernelPlan> pool::planStrip(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns();
  // With a factor in common, the stride and the dilation skip columns.
  if (view.axes.size() == 1 || !overlaps(columns) ||
      !columns.getExtent().isAtMost(kMaxStripExtent) ||
      std::gcd(*columns.stride.getConstant(), *columns.dilation.getConstant()) >
          1)
    return nullptr;

  if (problem.target.isTiny && problem.getWindowLimits().taps <= kMaxTinyLoop)
    return nullptr;

  auto plan = std::make_unique<StripPlan>();
  int64_t parts = problem.countParts();
  plan->lanes =
      problem.getLanes(TapLimits::of(ArrayRef(view.axes).drop_back()));
  plan->maxUnrolled = Span::kMaxUnrolled / parts / parts;
  plan->height =
      Span::chooseCount(view.getRows(), problem.countLiveStates() / 2);
  plan->width = Span::chooseCount(columns, problem.countLiveStates() / 2);
  plan->grain->outputs = view.axes.size() < 3 ? plan->height : 1;

  // A tile is at least twice the window, so that little is reduced twice.
  int64_t extent = *columns.getExtent().getConstant();
  int64_t room = problem.target.scratchBytes /
                 (plan->height * parts * problem.target.vectorBits / 8);
  plan->group =
      clamp(min(ceilDiv(view.inner, plan->lanes), room / (2 * extent)), 1,
            kMaxSlabVectors)
          .getBounds()
          .high;
  int64_t outputs = std::max((room / plan->group) - extent, extent) /
                    *columns.stride.getConstant();
  plan->tile = std::max<int64_t>(outputs / plan->width, 1) * plan->width;

  plan->blocking = describeBlocking(plan->lanes, "channels", plan->group,
                                    plan->height, plan->width);
  plan->reason = "large windows overlap";
  double down = estimateTaps(view.getDepth()) *
                Span::estimateReads(view.getRows(), plan->height);
  double steps = ((down + 3) * estimateStride(columns)) +
                 Span::estimateReads(columns, plan->width) + 7;
  plan->cost = steps / problem.countUsefulLanes(plan->lanes);
  return plan;
}
