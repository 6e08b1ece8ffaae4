//===- LineKernel.cpp - Wide windows, through a line ----------------------===//
//
// Lanes run along a row. A vertical pass fills a line of scratch, with the
// identity where there is padding. A ladder of levels then holds runs of 4, 16
// and more taps, and a window is a few runs from each. The work grows with
// kh + log kw.
//
//   level 0   . . x x x x x x x x x x x x x      13 taps are
//   level 1   [-----] [-----] [-----]            3 runs of 4
//   level 0                           x          and 1 more
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/RowLanes.h"
#include "Conversion/PoolToVector/VerticalPass.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kRadix = VectorPlan::kRadix;

namespace {

/// The passes over one block of rows and one tile of columns.
class Lines {
public:
  Lines(const Kernel &kernel, const RowBlock &block, Buffers &scratch,
        Index pitch, Interval outputs);

  void emit() const;

private:
  void fillMargins() const;
  void reduceDown(const RowBlock &known) const;
  void buildLevel(int64_t level) const;
  Bundle reduceAcross(Index line, const RowLanes &lanes) const;
  void writeOutputs(const RowLanes &lanes) const;

  /// Where a line of a level has what belongs to `offset` of the input row.
  Index locate(int64_t level, Index line, Index offset) const {
    return (line + level * kernel.plan.height) * pitch + (offset - held.begin);
  }
  /// The elements between one run of `level` and the next in a window.
  int64_t getRunSpacing(int64_t level) const {
    return level == 0 ? *(columns.dilation * channels).getConstant()
                      : kRadix * getRunSpacing(level - 1);
  }

  const Kernel &kernel;
  Emitter &b;
  const RowBlock &block;
  Buffers &scratch;
  const AxisGeometry &columns;
  Index pitch;
  Interval outputs;
  int64_t channels, taps, levels;
  Tally tally;
  /// The offsets of the row that the lines hold, and those that are input.
  Interval held, onInput;
};

} // namespace

/// The elements that a line holds for `count` output pixels.
static Index getLineLength(const View &view, Index count) {
  const AxisGeometry &columns = view.getColumns();
  return (count * columns.stride + columns.getExtent() - 1) * view.inner;
}

Lines::Lines(const Kernel &kernel, const RowBlock &block, Buffers &scratch,
             Index pitch, Interval outputs)
    : kernel(kernel), b(kernel.b), block(block), scratch(scratch),
      columns(kernel.view.getColumns()), pitch(pitch), outputs(outputs),
      channels(*kernel.view.inner.getConstant()),
      taps(*columns.kernel.getConstant()), levels(countLevels(taps)),
      tally(Tally::of(kernel.view.axes)) {
  held.begin = columns.getStart(outputs.begin) * channels;
  held.end = held.begin + getLineLength(kernel.view, outputs.getLength());
  onInput = {clamp(0, held.begin, held.end),
             clamp(columns.inputSize * channels, held.begin, held.end)};
}

void Lines::fillMargins() const {
  if (columns.isAlwaysInside())
    return;
  // What runs over lands in the slack of the line, or is written again.
  Bundle identity = kernel.getIdentity(kernel.plan.lanes, tally);
  for (Interval margin :
       {Interval{held.begin, onInput.begin}, {onInput.end, held.end}})
    emitFor(b, margin, kernel.plan.lanes, [&](Index offset) {
      for (int64_t line : llvm::seq(block.rows.count))
        scratch.write(locate(0, line, offset), identity);
    });
}

void Lines::reduceDown(const RowBlock &known) const {
  const View &view = kernel.view;
  forEachChunk(b, onInput, kernel.plan.lanes, [&](Chunk chunk) {
    SmallVector<Bundle> lines =
        known.reduce(kernel, chunk.lanes, tally, [&](Index z, Index y) {
          return kernel.read(
              view.getInputOffset(block.image, {z, y, 0}) + chunk.offset,
              chunk.lanes, view.getPlanePosition({z, y, chunk.offset}), tally);
        });
    for (auto [line, state] : llvm::enumerate(lines))
      scratch.write(locate(0, static_cast<int64_t>(line), chunk.offset), state);
  });
}

void Lines::buildLevel(int64_t level) const {
  int64_t lanes = kernel.plan.lanes, spacing = getRunSpacing(level - 1);
  Interval starts = {held.begin,
                     held.end - (getRunSpacing(level) - getRunSpacing(0))};
  emitFor(b, starts, lanes, [&](Index offset) {
    for (int64_t line : llvm::seq(block.rows.count))
      scratch.write(
          locate(level, line, offset),
          kernel.combine(
              llvm::map_to_vector(llvm::seq(kRadix), [&](int64_t run) {
                return scratch.read(
                    locate(level - 1, line, offset + run * spacing), lanes);
              })));
  });
}

Bundle Lines::reduceAcross(Index line, const RowLanes &lanes) const {
  // The runs are the digits of the number of taps, in the radix.
  SmallVector<Bundle> runs;
  int64_t shift = 0, rest = taps * getRunSpacing(0);
  for (int64_t level : llvm::reverse(llvm::seq(levels + 1)))
    for (int64_t spacing = getRunSpacing(level); rest >= spacing;
         rest -= spacing, shift += spacing)
      runs.push_back(
          scratch.read(locate(level, line, lanes.getTapOffset(0) + shift),
                       lanes.getWideLanes()));
  return lanes.pick(kernel.combine(runs));
}

void Lines::writeOutputs(const RowLanes &lanes) const {
  Value counts = lanes.countTaps();
  emitFor(b, block.rows.getWindows(), 1, [&](Index line) {
    Index z = block.depth.first, y = block.rows.first + line;
    Values prepared =
        lanes.prepare({block.depth.axis, block.rows.axis}, {z, y}, counts);
    kernel.results.write(
        kernel.view.getOutputOffset(block.image, {z, y, 0}) + lanes.first,
        kernel.finish(State(ArrayRef(reduceAcross(line, lanes))), prepared,
                      tally, block.image, /*planeStep=*/0));
  });
}

void Lines::emit() const {
  fillMargins();
  reduceDown(block);
  for (int64_t level : llvm::seq_inclusive<int64_t>(0, levels))
    if (level > 0)
      buildLevel(level);

  // Under a stride, a vector holds whole pixels.
  int64_t unit = columns.stride.is(1) ? 1 : channels;
  auto maxUnits = static_cast<int64_t>(
      llvm::PowerOf2Ceil(llvm::divideCeil(kernel.plan.lanes, unit)));
  forEachChunk(
      b, {outputs.begin * (channels / unit), outputs.end * (channels / unit)},
      maxUnits, [&](Chunk chunk) {
        writeOutputs(RowLanes(kernel, chunk.offset * unit, chunk.lanes * unit));
      });
}

void pool::emitLineKernel(const Kernel &kernel) {
  const KernelPlan &plan = kernel.plan;
  const AxisGeometry &columns = kernel.view.getColumns();
  Interval row = kernel.task.getColumns();
  Index length = getLineLength(kernel.view, min(row.getLength(), plan.tile));
  Index pitch = (ceilDiv(length, plan.lanes) + 1) * plan.lanes;
  int64_t lines =
      plan.height * (countLevels(*columns.kernel.getConstant()) + 1);
  Buffers scratch(kernel.b, kernel.createScratch(pitch * lines,
                                                 Tally::of(kernel.view.axes)));
  forEachRowBlock(kernel, [&](const RowBlock &block) {
    emitFor(kernel.b, row, plan.tile, [&](Index x) {
      Lines(kernel, block, scratch, pitch, {x, min(x + plan.tile, row.end)})
          .emit();
    });
  });
}
