//===- StripKernel.cpp - Large windows, an axis at a time -----------------===//
//
// Lanes run along the channels. For a few output rows, a tile of columns and a
// slab of channels, a vertical pass fills a strip that stays in a near cache,
// and a horizontal pass reads it. Along each axis, neighboring windows share
// their taps, so the work for an output has a bound that no window moves.
//
//   x x x x x x
//   x x x x x x   down   s s s s s s   across   y y y y
//   x x x x x x   --->   s s s s s s   ----->   y y y y
//   x x x x x x
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Axis/Band.h"
#include "Conversion/PoolToVector/Axis/Slice.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// A deeper slab reads longer runs, and a shallower one is smaller.
static constexpr int64_t kMaxSlabVectors = 8;
/// Where code must be small, windows of up to this many taps are left to the
/// loop kernel.
static constexpr int64_t kMaxTinyLoop = 121;

namespace {
/// The windows that are reduced together along one axis: a span in registers,
/// or for large windows a band.
struct Group {
  static Group choose(const AxisGeometry &axis, const Problem &problem,
                      bool isDown) {
    int64_t banded = Bands::chooseCount(axis, /*isOuter=*/isDown);
    if (banded > 1 && !Bands::isSpanBetter(axis))
      return {banded, true, Bands::estimateReads(axis, banded)};
    int64_t count = Span::chooseCount(axis, problem.countLiveStates() / 2);
    return {count, false, Span::estimateReads(axis, count)};
  }

  int64_t count = 1;
  bool isBand = false;
  double reads = 1;
};

struct StripPlan : KernelPlan {
  StripPlan() : KernelPlan("strip") {}
  void emit(const Kernel &base) const override;

  /// The lanes of a step in a span, and in a band.
  int64_t lanes = 1, bandLanes = 1;
  /// The vectors of a slab.
  int64_t group = 1;
  SlicePlan slices;
  Group down, across;
  /// The most taps along one axis that are unrolled.
  int64_t maxUnrolled = 1;
  /// The most outputs of a row that the strip is filled for.
  int64_t tile = 1;
  /// The columns that windows read are this far apart. It is more than 1 if the
  /// stride and the dilation have a factor in common.
  int64_t pitch = 1;
};

/// Both passes over one group of rows, one tile and one slab.
struct Strip {
  void emit(Interval outputs) const;
  /// Each fills the strip with the reduction of each window's column.
  void reduceSpanDown(const Span &known) const;
  void reduceBandDown() const;
  /// Each reduces one row of the strip to outputs.
  void reduceSpanAcross(Index row, const Span &columns) const;
  void reduceBandAcross(Index row, Index first, Index windows) const;

  Index locate(Index row, Index x, Chunk chunk) const {
    return (row * width + (x - inputs.begin) / kernel.plan.pitch) *
               slab.getLength() +
           chunk.offset;
  }
  StateList read(Index row, Index x, Chunk chunk) const {
    return kernel.widen(scratch.read(locate(row, x, chunk), chunk.lanes),
                        TapLimits::of(kernel.view.axes));
  }
  Index getOutputRow(Index row) const {
    return kernel.plan.down.isBand
               ? Bands(kernel.view.getRows(), kernel.plan.down.count)
                     .getOutput(y, row)
               : y + row;
  }
  void forEachVector(int64_t lanes,
                     function_ref<void(Chunk, Chunk)> body) const {
    kernel.forEachChannels(
        {0, slab.getLength()}, lanes, /*group=*/1, [&](ArrayRef<Chunk> chunks) {
          body(chunks.front(),
               {slab.begin + chunks.front().offset, chunks.front().lanes});
        });
  }

  const Planned<StripPlan> &kernel;
  /// The strip, and the room that bands need.
  BufferGroup &scratch, &spareDown, &spareAcross;
  TapLimits vertical;
  const Slice &slice;
  /// The first row of outputs, and how many there are.
  Index y, height;
  /// The columns that the strip has room for, and those that it holds.
  Index width;
  Interval inputs;
  Interval slab;
};
} // namespace

void Strip::reduceSpanDown(const Span &known) const {
  emitFor(kernel.b, inputs, kernel.plan.pitch, [&](Index x) {
    forEachVector(kernel.plan.lanes, [&](Chunk inStrip, Chunk inImage) {
      SmallVector<StateList> rows = slice.reduceDown(
          known, x, inImage, vertical, kernel.plan.maxUnrolled);
      for (auto [row, state] : llvm::enumerate(rows))
        scratch.write(locate(static_cast<int64_t>(row), x, inStrip), state);
    });
  });
}

void Strip::reduceBandDown() const {
  Bands bands(kernel.view.getRows(), kernel.plan.down.count);
  emitFor(kernel.b, inputs, kernel.plan.pitch, [&](Index x) {
    forEachVector(kernel.plan.bandLanes, [&](Chunk inStrip, Chunk inImage) {
      auto readRow = [&](Index row) {
        return slice.read(row, x, inImage, vertical);
      };
      bands.reduce(kernel, y, height, inImage.lanes, vertical, spareDown,
                   readRow, [&](Index row, const StateList &state) {
                     scratch.write(locate(row, x, inStrip), state);
                   });
    });
  });
}

void Strip::reduceSpanAcross(Index row, const Span &columns) const {
  TapLimits window = TapLimits::of(kernel.view.axes);
  auto getOutputs = [&](int64_t column) {
    return std::array{slice.depth.first, getOutputRow(row),
                      columns.getOutput(column)};
  };
  SmallVector<Values> prepared;
  for (int64_t column : llvm::seq(columns.count))
    prepared.push_back(
        kernel.prepare({slice.depth.axis, kernel.view.getRows(), columns.axis},
                       getOutputs(column), window));

  forEachVector(kernel.plan.lanes, [&](Chunk inStrip, Chunk inImage) {
    SmallVector<StateList> windows = columns.reduce(
        {kernel, {inStrip.lanes}, window, kernel.plan.maxUnrolled},
        [&](Index x) { return read(row, x, inStrip); });
    for (int64_t column : llvm::reverse(llvm::seq(columns.count)))
      kernel.writePixel(slice.image, getOutputs(column), inImage,
                        windows[column], prepared[column], window);
  });
}

void Strip::reduceBandAcross(Index row, Index first, Index windows) const {
  const AxisGeometry &columns = kernel.view.getColumns();
  TapLimits window = TapLimits::of(kernel.view.axes);
  Bands bands(columns, kernel.plan.across.count);
  forEachVector(kernel.plan.bandLanes, [&](Chunk inStrip, Chunk inImage) {
    auto write = [&](Index index, const StateList &state) {
      std::array outputs = {slice.depth.first, getOutputRow(row),
                            bands.getOutput(first, index)};
      kernel.writePixel(
          slice.image, outputs, inImage, state,
          kernel.prepare({slice.depth.axis, kernel.view.getRows(), columns},
                         outputs, window),
          window);
    };
    bands.reduce(
        kernel, first, windows, inStrip.lanes, window, spareAcross,
        [&](Index x) { return read(row, x, inStrip); }, write);
  });
}

void Strip::emit(Interval outputs) const {
  Emitter &b = kernel.b;
  const StripPlan &plan = kernel.plan;
  const AxisGeometry &columns = kernel.view.getColumns();
  if (plan.down.isBand)
    reduceBandDown();
  else
    splitOnBorder(b, Span(kernel.view.getRows(), y, plan.down.count),
                  [&](const Span &known) { reduceSpanDown(known); });

  auto forEachRow = [&](function_ref<void(Index)> body) {
    emitFor(b, {0, height}, 1, body);
  };
  if (plan.across.isBand)
    Bands(columns, plan.across.count)
        .forEach(b, outputs, [&](Index first, Index windows) {
          forEachRow([&](Index row) { reduceBandAcross(row, first, windows); });
        });
  else
    emitFor(b, outputs, plan.across.count, [&](Index x) {
      splitOnBorder(
          b, Span(columns, x, plan.across.count), [&](const Span &known) {
            forEachRow([&](Index row) { reduceSpanAcross(row, known); });
          });
    });
}

void StripPlan::emit(const Kernel &base) const {
  Planned<StripPlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const Task &task = kernel.task;
  const AxisGeometry &columns = kernel.view.getColumns();

  // The slabs are equally deep, so the last may overlap the one before.
  Index channels = kernel.view.inner;
  Index slabs = max(ceilDiv(channels, lanes * group), 1);
  Index depth = clamp(ceilDiv(channels, slabs * lanes) * lanes, 1,
                      max(min(channels, lanes * group), 1));
  Index reach = (tile - 1) * columns.stride + columns.getExtent();
  Index width = ceilDiv(min(reach, columns.inputSize), pitch);
  TapLimits vertical = TapLimits::of(ArrayRef(kernel.view.axes).drop_back());
  auto createSpare = [&](Group along, Index outputs, TapLimits limits) {
    return along.isBand ? kernel.createScratch(
                              min(outputs, along.count) * bandLanes, limits)
                        : Values();
  };
  Index height =
      down.isBand ? min(task.getRows().getLength(), down.count) : down.count;
  BufferGroup scratch(b,
                      kernel.createScratch(height * width * depth, vertical));
  BufferGroup spareDown(b, createSpare(down, height, vertical));
  BufferGroup spareAcross(b, createSpare(across, columns.outputSize,
                                         TapLimits::of(kernel.view.axes)));

  auto emitRows = [&](const Slice &slice, Index y, Index rows) {
    emitFor(b, task.getColumns(), tile, [&](Index x) {
      // A span reads the nearest column for one on padding, so the strip is
      // never empty.
      Index start = columns.getStart(x);
      Interval inputs = {clamp(start, 0, columns.inputSize - 1),
                         min(start + reach, columns.inputSize)};
      if (pitch > 1)
        inputs.begin = max(start, (start + columns.padBefore * pitch) % pitch);
      emitFor(b, {0, channels}, depth, [&](Index first) {
        first = min(first, channels - depth);
        Strip{kernel,
              scratch,
              spareDown,
              spareAcross,
              vertical,
              slice,
              y,
              rows,
              width,
              inputs,
              {first, first + depth}}
            .emit({x, min(x + tile, task.getColumns().end)});
      });
    });
  };
  slices.forEach(kernel, task.images, [&](const Slice &slice) {
    if (down.isBand)
      Bands(kernel.view.getRows(), down.count)
          .forEach(b, task.getRows(),
                   [&](Index y, Index rows) { emitRows(slice, y, rows); });
    else
      emitFor(b, task.getRows(), down.count, [&](Index y) {
        emitRows(slice, y,
                 Span(kernel.view.getRows(), y, down.count).getWindows().end);
      });
  });
}

std::unique_ptr<KernelPlan> pool::planStrip(const Problem &problem) {
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns(), rows = view.getRows();
  if (!isRegular(columns) ||
      (problem.target.isTiny && problem.getWindowLimits().taps <= kMaxTinyLoop))
    return nullptr;
  auto plan = std::make_unique<StripPlan>();
  plan->down = Group::choose(rows, problem, /*isDown=*/true);
  plan->across = Group::choose(columns, problem, /*isDown=*/false);
  plan->slices = SlicePlan::get(problem, /*isAlongRow=*/false);
  if (!overlaps(columns) && !plan->down.isBand && plan->slices.count == 1)
    return nullptr;

  int64_t parts = problem.countParts(), stride = *columns.stride.getConstant();
  plan->lanes =
      problem.getLanes(TapLimits::of(ArrayRef(view.axes).drop_back()));
  plan->maxUnrolled = Span::kMaxUnrolled / parts / parts;
  // Only a band never reads a column that is not its windows'.
  if (plan->across.isBand)
    plan->pitch = std::gcd(stride, *columns.dilation.getConstant());
  plan->grain->outputs = std::array{plan->across.count, plan->down.count,
                                    plan->slices.count}[view.axes.size() - 1];

  // A tile is at least twice the window, so that little is reduced twice.
  int64_t extent = *columns.getExtent().getConstant();
  plan->needManyIfWide(extent);
  int64_t room = problem.target.scratchBytes /
                 (plan->down.count * parts * problem.target.vectorBits / 8);
  plan->group = clamp(min(ceilDiv(view.inner, plan->lanes), room / 2 / extent),
                      1, kMaxSlabVectors)
                    .getBounds()
                    .high;
  plan->bandLanes =
      plan->lanes * (plan->group < Bands::kVectors || problem.target.isTiny
                         ? 1
                         : Bands::kVectors);
  int64_t outputs =
      std::min(std::max((room / plan->group) - extent, extent) / stride,
               kMaxWindowValue);
  plan->tile =
      std::max<int64_t>(outputs / plan->across.count, 1) * plan->across.count;

  plan->blocking = describeBlocking(plan->lanes, "channels", plan->group,
                                    plan->down.count, plan->across.count);
  plan->reason = "large windows overlap";
  double down = plan->slices.estimateReads(view, plan->down.reads) + 3;
  double steps =
      (down * estimateStride(columns) / static_cast<double>(plan->pitch)) +
      plan->across.reads + 7;
  plan->cost = steps / problem.countUsefulLanes(plan->lanes);
  return plan;
}
