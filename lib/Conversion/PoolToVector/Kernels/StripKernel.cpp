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

#include "Conversion/PoolToVector/Axis/AxisReducer.h"
#include "Conversion/PoolToVector/Axis/Slice.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// A deeper slab reads longer runs, and a shallower one is smaller.
static constexpr int64_t kMaxSlabVectors = 8;
/// A run-time window is planned for as one of this extent, and at run time may
/// be this many times as long as a row of windows.
static constexpr int64_t kRunTimeExtent = 32, kMaxExtentInRows = 4;

namespace {
struct StripPlan : KernelPlan {
  void emit(const Kernel &base) const override;

  /// The channels of a slab, and the input columns that a tile reaches over.
  Index getDepth(const View &view) const;
  Index getReach(const View &view) const;
  /// The columns that the strip has room for, and all its lanes.
  Index getWidth(const View &view) const {
    return ceilDiv(min(getReach(view), view.getColumns().inputSize), pitch);
  }
  Index getSize(const View &view) const {
    Index height =
        down.isBand ? min(view.getRows().outputSize, down.count) : down.count;
    return height * getWidth(view) * getDepth(view);
  }

  int64_t lanes = 1;
  /// The vectors of a slab.
  int64_t group = 1;
  Tail tail = Tail::Shorter;
  SlicePlan slices;
  AxisReducer down, across;
  /// The most outputs of a row that the strip is filled for.
  int64_t tile = 1;
  /// The columns that windows read are this far apart. It is more than 1 if the
  /// stride and the dilation have a factor in common.
  int64_t pitch = 1;
};

/// Both passes over one group of rows, one tile and one slab.
struct Strip {
  void emit(Interval outputs) const;
  /// Fills the strip with the reduction of each window's column.
  void reduceDown(const WindowGroup &known) const;
  /// Reduces one row of the strip to the outputs of `columns`.
  void reduceAcross(Index row, const WindowGroup &columns) const;

  Index locate(Index row, Index x, Chunk chunk) const {
    return (row * width + (x - inputs.begin) / kernel.plan.pitch) *
               slab.getLength() +
           chunk.offset;
  }
  /// Gives `body` each step of `reducer` over the slab: where it is in the
  /// strip, and where in a pixel.
  void forEachVector(const AxisReducer &reducer,
                     function_ref<void(Chunk, Chunk)> body) const {
    forEachChunk(
        kernel.b, {0, slab.getLength()}, reducer.getLanes(kernel.plan.lanes),
        [&](Chunk chunk) {
          body(chunk, {slab.begin + chunk.offset, chunk.lanes});
        },
        kernel.plan.tail);
  }

  const Planned<StripPlan> &kernel;
  /// The strip, and the room that bands need.
  BufferGroup &scratch, &spareDown, &spareAcross;
  TapLimits vertical;
  const Slice &slice;
  const WindowGroup &rows;
  /// The columns that the strip has room for, and those that it holds.
  Index width;
  Interval inputs;
  Interval slab;
};
} // namespace

Index StripPlan::getDepth(const View &view) const {
  // The slabs are equally deep, so the last may overlap the one before.
  Index slabs = max(ceilDiv(view.inner, lanes * group), 1);
  return clamp(ceilDiv(view.inner, slabs * lanes) * lanes, 1,
               max(min(view.inner, lanes * group), 1));
}

Index StripPlan::getReach(const View &view) const {
  return (tile - 1) * view.getColumns().stride + view.getColumns().getExtent();
}

void Strip::reduceDown(const WindowGroup &known) const {
  emitFor(kernel.b, inputs, kernel.plan.pitch, [&](Index x) {
    forEachVector(known.reducer, [&](Chunk inStrip, Chunk inImage) {
      known.reduce(
          inImage.lanes, vertical, spareDown,
          [&](Index y) { return slice.read(y, x, inImage, vertical); },
          [&](Index row, const StateList &state) {
            scratch.write(locate(row, x, inStrip), state);
          });
    });
  });
}

void Strip::reduceAcross(Index row, const WindowGroup &columns) const {
  TapLimits window = TapLimits::of(kernel.view.axes);
  auto getOutputs = [&](Index column) {
    return std::array{slice.depth.first, rows.getOutput(row),
                      columns.getOutput(column)};
  };
  auto prepare = [&](Index column) {
    return kernel.prepare({slice.depth.axis, rows.span.axis, columns.span.axis},
                          getOutputs(column), window);
  };
  // A span's divisors serve all the channels.
  SmallVector<Values> prepared;
  if (!columns.reducer.isBand)
    prepared = llvm::map_to_vector(llvm::seq(columns.span.count), prepare);

  forEachVector(columns.reducer, [&](Chunk inStrip, Chunk inImage) {
    auto read = [&](Index x) {
      return kernel.widen(scratch.read(locate(row, x, inStrip), inStrip.lanes),
                          window);
    };
    auto write = [&](Index column, const StateList &state) {
      kernel.writePixel(slice.image, getOutputs(column), inImage, state,
                        prepared.empty() ? prepare(column)
                                         : prepared[*column.getConstant()],
                        window);
    };
    columns.reduce(inStrip.lanes, window, spareAcross, read, write);
  });
}

void Strip::emit(Interval outputs) const {
  rows.splitOnBorder([&](const WindowGroup &known) { reduceDown(known); });
  WindowGroup::forEach(kernel, kernel.plan.across, kernel.view.getColumns(),
                       outputs, [&](const WindowGroup &columns) {
                         columns.splitOnBorder([&](const WindowGroup &known) {
                           emitFor(kernel.b, {0, rows.size}, 1, [&](Index row) {
                             reduceAcross(row, known);
                           });
                         });
                       });
}

void StripPlan::emit(const Kernel &base) const {
  Planned<StripPlan> kernel = {base, *this};
  Emitter &b = kernel.b;
  const Task &task = kernel.task;
  const View &view = kernel.view;
  const AxisGeometry &columns = view.getColumns();
  Index channels = view.inner, depth = getDepth(view), reach = getReach(view);

  TapLimits vertical = TapLimits::of(ArrayRef(view.axes).drop_back());
  BufferGroup scratch(b, kernel.createScratch(getSize(view), vertical));
  BufferGroup spareDown(
      b,
      kernel.createScratch(down.getSpareSize(view.getRows(), lanes), vertical));
  BufferGroup spareAcross(
      b, kernel.createScratch(across.getSpareSize(columns, lanes),
                              TapLimits::of(view.axes)));

  auto emitRows = [&](const Slice &slice, const WindowGroup &rows) {
    emitFor(b, task.getColumns(), tile, [&](Index x) {
      // A span reads the nearest column for one on padding, so the strip is
      // never empty.
      Index start = columns.getStart(x);
      Interval inputs = {clamp(start, 0, columns.inputSize - 1),
                         min(start + reach, columns.inputSize)};
      if (pitch > 1)
        inputs.begin = max(start, (start + columns.padBefore * pitch) % pitch);
      emitFor(b, {0, channels}, depth, [&](Index first) {
        first = shiftInwards(first, depth, {0, channels});
        Strip{kernel,    scratch,
              spareDown, spareAcross,
              vertical,  slice,
              rows,      getWidth(view),
              inputs,    {first, first + depth}}
            .emit({x, min(x + tile, task.getColumns().end)});
      });
    });
  };
  slices.forEach(kernel, task.images, [&](const Slice &slice) {
    WindowGroup::forEach(
        kernel, down, view.getRows(), task.getRows(),
        [&](const WindowGroup &rows) { emitRows(slice, rows); });
  });
}

std::unique_ptr<KernelPlan> pool::planStrip(const Problem &given) {
  // Long windows gain more from long spans than from wide vectors.
  constexpr int64_t kLongWindow = 8;
  Problem problem = given;
  if (!given.view.getColumns().kernel.isAtMost(kLongWindow - 1))
    problem.target = given.target.halveVectors();
  const View &view = problem.view;
  const AxisGeometry &columns = view.getColumns(), rows = view.getRows();
  if (!hasConstantSteps(columns) ||
      (!isRegular(columns) && columns.outputSize.is(1)))
    return nullptr;

  auto plan = std::make_unique<StripPlan>();
  plan->down = AxisReducer::choose(rows, problem, /*isOuter=*/true);
  plan->across = AxisReducer::choose(columns, problem, /*isOuter=*/false);
  plan->slices = SlicePlan::get(problem, /*isAlongRow=*/false);
  TapLimits vertical = TapLimits::of(ArrayRef(view.axes).drop_back());
  int64_t stride = *columns.stride.getConstant();
  plan->lanes = problem.getLanes(vertical);
  // Only a band never reads a column that is not its windows'.
  if (plan->across.isBand)
    plan->pitch = std::gcd(stride, *columns.dilation.getConstant());
  plan->grain->outputs = std::array{plan->across.count, plan->down.count,
                                    plan->slices.count}[view.axes.size() - 1];

  // A tile is at least twice the window, so that little is reduced twice.
  int64_t extent = columns.getExtent().getConstant().value_or(kRunTimeExtent);
  plan->needManyIfWide(extent);
  if (!isRegular(columns))
    plan->needs.push_back(
        {"windows of " + std::to_string(Bands::kMinSteps) + " strides or more",
         [](const View &seen) {
           const AxisGeometry &axis = seen.getColumns();
           return (axis.kernel >= Bands::kMinSteps * axis.stride) &
                  (axis.getExtent() <=
                   axis.outputSize * axis.stride * kMaxExtentInRows);
         }});
  // A lone window that is nearly as wide as the image shares nothing.
  if (plan->needs.empty() && extent > 2 * kLongWindow)
    plan->needWindows(2);
  int64_t room =
      problem.target.budgets.scratchBytes /
      (plan->down.count * plan->lanes * problem.getStateBytes(vertical));
  plan->group = clamp(min(ceilDiv(view.inner, plan->lanes), room / 2 / extent),
                      1, kMaxSlabVectors)
                    .getBounds()
                    .high;
  for (AxisReducer *reducer : {&plan->down, &plan->across})
    reducer->vectors = std::min(reducer->vectors, plan->group);
  int64_t outputs =
      std::min(std::max((room / plan->group) - extent, extent) / stride,
               kMaxWindowValue);
  plan->tile =
      std::max<int64_t>(outputs / plan->across.count, 1) * plan->across.count;

  plan->blocking = describeBlocking(plan->lanes, "channels", plan->group,
                                    plan->down.count, plan->across.count);
  plan->reason = "large windows overlap";
  plan->scratchBytes =
      (plan->getSize(view) + plan->down.getSpareSize(rows, plan->lanes)) *
          problem.getStateBytes(vertical) +
      plan->across.getSpareSize(columns, plan->lanes) *
          problem.getStateBytes(problem.getWindowLimits()) +
      plan->slices.getScratchBytes(problem);
  plan->instructions = 200 + plan->down.instructions +
                       plan->across.instructions +
                       plan->across.count * problem.countFinishing();
  plan->tail = problem.chooseTail(plan->instructions);

  // Each pass ends in a store.
  Work down = plan->slices.estimateWork(view, plan->down.reads) +
              plan->down.work + Work{0, 0, 1};
  Work across =
      Work::read(plan->across.reads) + plan->across.work + Work{0, 0, 1};
  plan->work =
      (down * (estimateStride(columns) / static_cast<double>(plan->pitch)) +
       across) *
      (1 / problem.countUsefulLanes(plan->lanes));
  return plan;
}
