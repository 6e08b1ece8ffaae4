//===- Roll.cpp - A strip of outputs, rolled down a slice -----------------===//

#include "Conversion/PoolToVector/Kernels/Roll.h"

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Memory/Edges.h"

using namespace mlir;
using namespace mlir::pool;

AxisGeometry pool::getRollAxis(const View &view) {
  AxisGeometry rows = view.getRows();
  if (view.axes.size() == 1)
    rows.inputSize = rows.outputSize = view.outer;
  return rows;
}

bool pool::carriesRows(const AxisGeometry &rows) {
  return overlaps(rows) && rows.stride.is(1) && !rows.mayMissInput;
}

Roll::Roll(const Kernel &kernel, const RowLanes &strip, Index slice,
           bool isInRow)
    : kernel(kernel), b(kernel.b), view(kernel.view), strip(strip),
      depth(view.getDepth(), 0), rows(getRollAxis(view)),
      columns(view.getColumns()), limits(TapLimits::of(view.axes)),
      isInRow(isInRow) {
  Interval depths = kernel.task.getDepth();
  Index perImage = max(depths.getLength(), 1);
  if (kernel.task.hasRows())
    image = kernel.task.images.begin + slice / perImage;
  depth.first = depths.begin + slice % perImage;
}

Index Roll::getInputOffset(Index z, Index y) const {
  return view.getInputOffset(getImage(y), {z, y, 0});
}

void Roll::write(Index y, const Values &results, bool maySpill) const {
  Index rest = kernel.task.getColumns().end * view.inner - strip.first;
  Condition isWhole =
      Condition(isInRow) | (Condition(maySpill) & view.hasDenseResults());
  writeFirstLanes(b, results, Index(strip.lanes).onlyIf(isWhole, rest),
                  [&](Index lane, const Values &part) {
                    kernel.write(getImage(y), {depth.first, y, 0},
                                 strip.first + lane, part);
                  });
}

static Index getNearestOnInput(const AxisGeometry &axis, Index output,
                               Index tap) {
  Index position = axis.getPosition(output, tap);
  return axis.isAlwaysInside() ? position
                               : clamp(position, 0, axis.inputSize - 1);
}

Condition Roll::underruns(Index y) const {
  Index row = getInputOffset(getNearestOnInput(depth.axis, depth.first, 0),
                             getNearestOnInput(rows, y, 0));
  return Condition(!columns.padBefore.is(0)) &
         (row + strip.getReach().begin < 0);
}

Condition Roll::overruns(Index y) const {
  Index row = getInputOffset(
      getNearestOnInput(depth.axis, depth.first, depth.axis.kernel - 1),
      getNearestOnInput(rows, y, rows.kernel - 1));
  return (row + strip.getReach().end > view.getInputSize()) |
         (view.getOutputOffset(getImage(y), {depth.first, y, 0}) + strip.first +
              strip.lanes >
          kernel.task.end);
}

SmallVector<Roll::InputRow>
Roll::getInputRows(ArrayRef<ClampedTap> rowTaps) const {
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

StateList Roll::reduceDown(ArrayRef<InputRow> inputRows, Chunk chunk) const {
  Index along = strip.getTapOffset(0) + chunk.offset;
  SmallVector<Tap> taps = llvm::map_to_vector(inputRows, [&](InputRow row) {
    return kernel.readTap(getImage(row.y), {row.z, row.y, 0},
                          {along, chunk.lanes});
  });
  if (llvm::none_of(inputRows, std::mem_fn(&InputRow::isOnInput)))
    return kernel.reduction.reduceInOrder(b, taps, limits);
  SmallVector<StateList> runs;
  for (auto [row, tap] : llvm::zip_equal(inputRows, taps))
    runs.push_back(kernel.keepIf(
        row.isOnInput, kernel.reduction.reduceInOrder(b, tap, limits), limits));
  return kernel.combine(runs);
}

StateList Roll::reduceInOrder(ArrayRef<InputRow> inputRows,
                              ArrayRef<Value> masks) const {
  int64_t sure = llvm::find(masks, Value()) - masks.begin();
  SmallVector<Tap> taps;
  for (InputRow row : inputRows) {
    auto read = [&](Chunk chunk) {
      chunk.offset = chunk.offset + strip.getTapOffset(0);
      return Values{
          kernel.readTap(getImage(row.y), {row.z, row.y, 0}, chunk).elements};
    };
    Index start = view.getPlanePosition({row.z, row.y, 0});
    for (auto [tap, elements] :
         llvm::enumerate(strip.readTaps(bool(kernel.job.spec.before), read)))
      taps.push_back({elements.front(),
                      strip.getPositions(
                          start + strip.getTapOffset(static_cast<int64_t>(tap)),
                          kernel.reduction.getPositionType())});
    // A lane on padding repeats the nearest tap of its row that is not.
    MutableArrayRef<Tap> own = MutableArrayRef(taps).take_back(masks.size());
    auto repeat = [&](int64_t tap, int64_t nearer) {
      if (masks[tap])
        for (Value Tap::*part : {&Tap::elements, &Tap::positions})
          own[tap].*part = b.emit<arith::SelectOp>(masks[tap], own[tap].*part,
                                                   own[nearer].*part);
    };
    for (int64_t tap : llvm::reverse(llvm::seq(sure)))
      repeat(tap, tap + 1);
    for (int64_t tap : llvm::seq<int64_t>(sure + 1, llvm::size(masks)))
      repeat(tap, tap - 1);
  }
  return strip.sortLanes(kernel.reduction.reduceInOrder(b, taps, limits));
}

StateList Roll::reduceRows(ArrayRef<ClampedTap> rowTaps,
                           ArrayRef<Value> masks) const {
  SmallVector<InputRow> inputRows = getInputRows(rowTaps);
  if (kernel.reduction.getPositionType() &&
      llvm::is_contained(masks, Value()) &&
      llvm::none_of(inputRows, std::mem_fn(&InputRow::isOnInput)))
    return reduceInOrder(inputRows, masks);
  return strip.reduceAcross(
      masks, inputRows.size() > 1 || kernel.job.spec.before,
      [&](Chunk chunk) { return reduceDown(inputRows, chunk); });
}

Values Roll::prepare(const AxisGeometry &known, Index y, Value counts) const {
  return strip.prepare({depth.axis, known}, {depth.first, y}, counts);
}

Values Roll::finish(Index y, const StateList &windows,
                    ValueRange prepared) const {
  return kernel.finish(State(ArrayRef(windows)), prepared, limits, getImage(y),
                       /*planeStep=*/0);
}

void Roll::emitRow(Index y, ArrayRef<Value> masks,
                   std::optional<ValueRange> prepared) const {
  auto emitWindow = [&](const Span &window) {
    SmallVector<ClampedTap> taps = llvm::map_to_vector(
        llvm::seq(*rows.kernel.getConstant()),
        [&](int64_t tap) { return window.getTap(kernel, tap); });
    Values own =
        prepared ? Values(*prepared) : prepare(window.axis, y, nullptr);
    write(y, finish(y, reduceRows(taps, masks), own));
  };
  // Where a border only clamps its rows, that is cheaper than a branch. LLVM
  // may join two branches at any vector, which it must be able to carry.
  if (kernel.reduction.isIdempotent() ||
      getCarriedLanes(strip.getWideLanes()) != strip.getWideLanes())
    emitWindow(Span(rows, y));
  else
    splitOnBorder(b, Span(rows, y), emitWindow);
}

void Roll::emitCarrying(Interval band, ArrayRef<Value> masks,
                        Value counts) const {
  int64_t carried = *rows.kernel.getConstant() - 1;
  StateList none = kernel.getIdentity(strip.lanes, limits);
  auto read = [&](Index y, int64_t tap) {
    Index row = rows.getPosition(y, tap);
    Condition isPastStart =
        Condition(rows.padBefore.isAtMost(tap)) | (row >= 0);
    Condition isBeforeEnd = Condition(rows.overhang.isAtMost(carried - tap)) |
                            (row < rows.inputSize);
    return emitChoice(
        b, isPastStart & isBeforeEnd,
        [&] { return reduceRows(ClampedTap{row, nullptr}, masks); },
        [&] { return none; });
  };
  Values held;
  for (int64_t tap : llvm::seq(carried))
    llvm::append_range(held, read(band.begin, tap));
  auto emitNext = [&](Index y, ValueRange prepared, ValueRange before) {
    Values window(before);
    llvm::append_range(window, read(y, carried));
    StateList state = kernel.combine(
        llvm::map_to_vector(llvm::seq(carried + 1), [&](int64_t tap) {
          return StateList(ArrayRef(kernel.getState(window, tap)));
        }));
    write(y, finish(y, state, prepared));
    return Values(llvm::drop_begin(window, none.size()));
  };
  strip.foldRows(depth, rows, band, counts, held, emitNext);
}

void Roll::emit(Interval band, ArrayRef<Value> masks, Value counts) const {
  if (carriesRows(rows))
    emitCarrying(band, masks, counts);
  else if (counts)
    strip.foldRows(depth, rows, band, counts, {},
                   [&](Index y, ValueRange prepared, ValueRange) {
                     emitRow(y, masks, prepared);
                     return Values();
                   });
  else
    emitFor(b, band, 1, [&](Index y) { emitRow(y, masks); });
}

void Roll::emitCarefully(Index y) const {
  std::array axes = {depth.axis, rows};
  std::array outputs = {depth.first, y};
  SmallVector<Interval, 3> ranges = getTapsOnInput(axes, outputs);
  // Each tap along the row is masked once.
  ranges.insert(ranges.begin(), {0, columns.kernel});
  auto addTap = [&](ArrayRef<Index> taps, ValueRange partial) {
    SmallVector<Index, 3> at = getPositions(axes, outputs, taps.drop_front());
    Index along = strip.getTapOffset(taps.front());
    Value run = readNearEdge(b, kernel.input.getTensor(), view.getInputSize(),
                             getInputOffset(at[0], at[1]) + along,
                             strip.getWideLanes());
    StateList tap = strip.pick(kernel.reduction.reduceInOrder(
        b, kernel.getTap(run, getImage(at[1]), {at[0], at[1], 0}, along),
        limits));
    return kernel.combine(
        {partial, kernel.keepIf(strip.getMask(taps.front()), tap, limits)});
  };
  StateList windows =
      emitFoldNest(b, ranges, kernel.getIdentity(strip.lanes, limits), addTap);
  write(y, finish(y, windows, prepare(rows, y, strip.countTaps())),
        /*maySpill=*/false);
}
