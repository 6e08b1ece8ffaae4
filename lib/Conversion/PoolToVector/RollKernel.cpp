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
// A vector may run on into the next row, as loads are masked afterwards and
// later stores overwrite the excess. The few rows where it would leave the
// tensor take a slower path that does not.
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Edges.h"
#include "Conversion/PoolToVector/RowLanes.h"
#include "Conversion/PoolToVector/Span.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// An input row that the windows of one output row hold.
struct InputRow {
  Index z, y;
  /// Null if it surely counts.
  Value isOnInput;
};

/// One strip of one slice, which is a plane or one depth of a volume.
class Roll {
public:
  /// `masks` has one for each tap along the row, and `counts` is `countTaps`.
  Roll(const Kernel &kernel, const RowLanes &strip, ArrayRef<Value> masks,
       Value counts, Index image, Index z);

  void emit(Interval band) const;

private:
  /// Whether whole vectors stay within the tensors, for the output rows `band`.
  Condition isSafe(Interval band) const;
  Interval findSafeRows(Interval band) const;
  void emitCarrying(Interval band) const;
  void emitAfresh(Interval band) const;
  void emitCarefully(Index y) const;

  SmallVector<InputRow> getInputRows(ArrayRef<ClampedTap> rowTaps) const;
  /// Combines `inputRows` as one run, `shift` elements after the first tap.
  Bundle reduceDown(ArrayRef<InputRow> inputRows, Index shift) const;
  Bundle reduceRows(ArrayRef<ClampedTap> rowTaps) const;
  Values finish(Index y, const Bundle &windows, ValueRange prepared) const;
  void write(Index y, const Bundle &windows) const;

  Index getInputOffset(Index z, Index y) const;
  Index getOutputOffset(Index y) const;
  /// The plane position of the first element of a row.
  Index getRowPosition(Index z, Index y) const {
    return view.getPlanePosition({z, y, 0});
  }

  const Kernel &kernel;
  Emitter &b;
  const View &view;
  const RowLanes &strip;
  ArrayRef<Value> masks;
  Value counts;
  Index image;
  Span depth;
  AxisGeometry rows;
  const AxisGeometry &columns;
  Tally tally;
  /// What `finish` needs for a row of outputs with no row of taps on padding.
  Values preparedInside;
};

} // namespace

/// With one axis, the planes are the rows that a strip rolls down.
static AxisGeometry getRollAxis(const View &view) {
  AxisGeometry rows = view.getRows();
  if (view.axes.size() == 1)
    rows.inputSize = rows.outputSize = view.outer;
  return rows;
}

Roll::Roll(const Kernel &kernel, const RowLanes &strip, ArrayRef<Value> masks,
           Value counts, Index image, Index z)
    : kernel(kernel), b(kernel.b), view(kernel.view), strip(strip),
      masks(masks), counts(counts), image(image), depth(view.getDepth(), z),
      rows(getRollAxis(view)), columns(view.getColumns()),
      tally(Tally::of(view.axes)),
      preparedInside(
          strip.prepare({depth.axis, rows.assumeInside()}, {z, 0}, counts)) {}

Index Roll::getInputOffset(Index z, Index y) const {
  return view.getInputOffset(image, {z, 0, 0}) +
         y * (columns.inputSize * view.inner);
}

Index Roll::getOutputOffset(Index y) const {
  return view.getOutputOffset(image, {depth.first, 0, 0}) + strip.first +
         y * (columns.outputSize * view.inner);
}

Condition Roll::isSafe(Interval band) const {
  auto getNearest = [](const AxisGeometry &axis, Index output, Index tap) {
    Index position = axis.getPosition(output, tap);
    return axis.isAlwaysInside() ? position
                                 : clamp(position, 0, axis.inputSize - 1);
  };
  Index lastY = band.end - 1;
  Index low = getInputOffset(getNearest(depth.axis, depth.first, 0),
                             getNearest(rows, band.begin, 0));
  Index high =
      getInputOffset(getNearest(depth.axis, depth.first, depth.axis.kernel - 1),
                     getNearest(rows, lastY, rows.kernel - 1));
  Index reach = strip.getTapOffset(columns.kernel - 1) + strip.getWideLanes();
  Condition startsInside =
      Condition(columns.padBefore.is(0)) | (low + strip.getTapOffset(0) >= 0);
  return startsInside & (high <= view.getInputSize() - reach) &
         (getOutputOffset(lastY) <= kernel.task.end - strip.lanes);
}

Interval Roll::findSafeRows(Interval band) const {
  auto widen = [&](Index y, ValueRange safe) {
    Condition isRowSafe = isSafe({y, y + 1});
    Index begin(&b, safe[0]), end(&b, safe[1]);
    return b.materialize({min(begin, y).onlyIf(isRowSafe, begin),
                          (y + 1).onlyIf(isRowSafe, end)});
  };
  Values safe = emitChoice(
      b, isSafe(band), [&] { return b.materialize({band.begin, band.end}); },
      [&] {
        return emitFold(b, band, 1, b.materialize({band.end, band.end}), widen);
      });
  Bounds bounds = {0, band.end.getBounds().high};
  return {{&b, safe[0], bounds}, {&b, safe[1], bounds}};
}

SmallVector<InputRow> Roll::getInputRows(ArrayRef<ClampedTap> rowTaps) const {
  SmallVector<InputRow> inputRows;
  for (int64_t tap : llvm::seq(*depth.axis.kernel.getConstant())) {
    ClampedTap slice = depth.getTap(kernel, tap);
    for (ClampedTap row : rowTaps) {
      Value isOnInput = slice.isOnInput ? slice.isOnInput : row.isOnInput;
      if (slice.isOnInput && row.isOnInput)
        isOnInput = b.emitOnce<arith::AndIOp>(slice.isOnInput, row.isOnInput);
      inputRows.push_back({slice.position, row.position, isOnInput});
    }
  }
  return inputRows;
}

Bundle Roll::reduceDown(ArrayRef<InputRow> inputRows, Index shift) const {
  Index along = strip.getTapOffset(0) + shift;
  return kernel.combine(llvm::map_to_vector(inputRows, [&](InputRow row) {
    Bundle run =
        kernel.read(getInputOffset(row.z, row.y) + along, strip.getWideLanes(),
                    getRowPosition(row.z, row.y) + along, tally);
    return kernel.keepIf(row.isOnInput, run, tally);
  }));
}

Bundle Roll::reduceRows(ArrayRef<ClampedTap> rowTaps) const {
  SmallVector<InputRow> inputRows = getInputRows(rowTaps);
  int64_t spacing = *(columns.dilation * view.inner).getConstant();
  SmallVector<Bundle> taps;
  if (columns.stride.is(1)) {
    for (int64_t tap : llvm::seq<int64_t>(masks.size()))
      taps.push_back(reduceDown(inputRows, tap * spacing));
  } else {
    // A second run ends at the last tap, for what the first is too short for.
    int64_t wide = strip.getWideLanes();
    int64_t excess =
        *((columns.getExtent() - columns.stride) * view.inner).getConstant();
    Bundle run = reduceDown(inputRows, 0);
    Bundle rest = excess > 0 ? reduceDown(inputRows, excess) : run;
    for (int64_t tap : llvm::seq<int64_t>(masks.size()))
      taps.push_back(kernel.shuffle(
          run, rest,
          llvm::map_to_vector(strip.getLaneOffsets(), [&](int64_t lane) {
            lane += tap * spacing;
            return lane < wide ? lane : lane - excess + wide;
          })));
  }
  for (auto [tap, mask] : llvm::zip_equal(taps, masks))
    tap = kernel.keepIf(mask, tap, tally);
  return kernel.combine(taps);
}

Values Roll::finish(Index y, const Bundle &windows, ValueRange prepared) const {
  return kernel.finish(State(ArrayRef(windows)), prepared, tally,
                       view.axes.size() == 1 ? y : image, /*planeStep=*/0);
}

void Roll::write(Index y, const Bundle &windows) const {
  const PoolSpec &spec = kernel.job.spec;
  Condition isInside =
      Condition(preparedInside.empty() || spec.divisor) |
      countTaps(rows, y, countsPadding(spec)).equals(rows.kernel);
  Values prepared = emitChoice(
      b, isInside, [&] { return preparedInside; },
      [&] {
        return strip.prepare({depth.axis, rows}, {depth.first, y}, counts);
      });
  kernel.results.write(getOutputOffset(y), finish(y, windows, prepared));
}

void Roll::emitAfresh(Interval band) const {
  emitFor(b, band, 1, [&](Index y) {
    Span window(rows, y);
    write(y, reduceRows(llvm::map_to_vector(
                 llvm::seq(*rows.kernel.getConstant()),
                 [&](int64_t tap) { return window.getTap(kernel, tap); })));
  });
}

void Roll::emitCarrying(Interval band) const {
  int64_t carried = *rows.kernel.getConstant() - 1;
  Bundle none = kernel.getIdentity(strip.lanes, tally);
  auto step = [&](Index row, ValueRange before) {
    SmallVector<Bundle> window;
    for (int64_t index : llvm::seq(carried))
      window.push_back(before.slice(index * none.size(), none.size()));
    window.push_back(emitChoice(
        b, Condition(rows.overhang.is(0)) | (row < rows.inputSize),
        [&] { return reduceRows(ClampedTap{row, nullptr}); },
        [&] { return none; }));
    Index y = row - rows.getPosition(0, carried);
    emitIf(b, y >= band.begin, [&] { write(y, kernel.combine(window)); });

    Values after(before.drop_front(none.size()));
    llvm::append_range(after, window.back());
    return after;
  };
  Index end = rows.getPosition(band.end - 1, carried) + 1;
  emitFold(
      b, {max(rows.getStart(band.begin), 0), end}, 1,
      kernel.getIdentity(SmallVector<int64_t>(carried, strip.lanes), tally),
      step);
}

void Roll::emitCarefully(Index y) const {
  std::array axes = {depth.axis, rows};
  std::array outputs = {depth.first, y};
  SmallVector<Interval, 3> ranges = getTapsOnInput(axes, outputs);
  ranges.push_back({0, columns.kernel});
  auto addTap = [&](ArrayRef<Index> taps, ValueRange partial) {
    SmallVector<Index, 3> at = getPositions(axes, outputs, taps.drop_back());
    Index along = strip.getTapOffset(taps.back());
    Value run = readNearEdge(b, kernel.input, view.getInputSize(),
                             getInputOffset(at[0], at[1]) + along,
                             strip.getWideLanes());
    Bundle tap = strip.pick(
        kernel.encode(run, getRowPosition(at[0], at[1]) + along, tally));
    return kernel.combine(
        {partial, kernel.keepIf(strip.getMask(taps.back()), tap, tally)});
  };
  Bundle windows =
      emitFoldNest(b, ranges, kernel.getIdentity(strip.lanes, tally), addTap);
  Index rest = kernel.task.getColumns().end * view.inner - strip.first;
  writeFirstLanes(b, kernel.results, getOutputOffset(y),
                  finish(y, windows, strip.prepare(axes, outputs, counts)),
                  rest);
}

void Roll::emit(Interval band) const {
  Interval safe = findSafeRows(band);
  emitIf(b, safe.begin < safe.end, [&] {
    if (carriesRows(rows))
      emitCarrying(safe);
    else
      emitAfresh(safe);
  });
  emitForAround(b, band, safe, [&](Index y) { emitCarefully(y); });
}

/// Emits `body` for the strip at `first` of `row`, with the shortest of
/// `lengths` that reaches the row's end. It moves back to end there if it can.
static void fitStrip(const Kernel &kernel, Interval row, Index first,
                     int64_t lanes, ArrayRef<int64_t> shorter,
                     function_ref<void(const RowLanes &)> body) {
  emitIf(
      kernel.b, shorter.empty() ? true : row.end - first > shorter.front(),
      [&] {
        body(RowLanes(kernel, max(min(first, row.end - lanes), row.begin),
                      lanes));
      },
      [&] {
        fitStrip(kernel, row, first, shorter.front(), shorter.drop_front(),
                 body);
      });
}

void pool::emitRollKernel(const Kernel &kernel) {
  Emitter &b = kernel.b;
  const View &view = kernel.view;
  const Task &task = kernel.task;
  const KernelPlan &plan = kernel.plan;
  AxisGeometry rows = getRollAxis(view);
  bool hasRows = view.axes.size() > 1;
  Interval images = hasRows ? task.images : Interval{0, 1};
  Interval outputRows = hasRows ? task.getRows() : task.images;
  Interval row = {task.getColumns().begin * view.inner,
                  task.getColumns().end * view.inner};

  // Small slices go several at a time, which share each strip's masks. A large
  // one goes in bands, so that the strips of a band find its rows in the cache.
  Index rowSize = max(view.getColumns().inputSize * view.inner, 1);
  Index depths = task.getDepth().getLength();
  Index slices = images.getLength() * depths;
  Index block = max(plan.tile / max(rows.inputSize * rowSize, 1), 1);
  Index bandRows =
      max(plan.tile / (rowSize * rows.stride), rows.kernel * plan.height)
          .onlyIf(block.equals(1), max(rows.outputSize, 1));

  auto emitStrip = [&](Interval blockSlices, Interval band,
                       const RowLanes &strip) {
    Values masks =
        llvm::map_to_vector(llvm::seq(*view.getColumns().kernel.getConstant()),
                            [&](int64_t tap) { return strip.getMask(tap); });
    Value counts = strip.countTaps();
    emitFor(b, blockSlices, 1, [&](Index slice) {
      Roll(kernel, strip, masks, counts, images.begin + slice / max(depths, 1),
           task.getDepth().begin + slice % max(depths, 1))
          .emit(band);
    });
  };
  emitFor(b, {0, slices}, block, [&](Index slice) {
    emitFor(b, outputRows, bandRows, [&](Index y) {
      emitFor(b, row, plan.lanes, [&](Index first) {
        fitStrip(kernel, row, first, plan.lanes, plan.tailLanes,
                 [&](const RowLanes &strip) {
                   emitStrip({slice, min(slice + block, slices)},
                             {y, min(y + bandRows, outputRows.end)}, strip);
                 });
      });
    });
  });
}
