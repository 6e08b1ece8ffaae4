//===- DirectKernel.cpp - Windows reduced in registers --------------------===//
//
// Vectors run along the channels. A short column of outputs goes from the input
// to the output in one pass with no scratch memory, which suits windows that
// are small or that do not overlap.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Kernel.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kMaxUnrolledTaps = 4;
/// A taller tile shares more taps, but no longer fits the registers.
static constexpr int64_t kMaxTileHeight = 4;
/// Rows often fall on the same cache sets, of which each has about 8 ways.
static constexpr int64_t kMaxTileInputRows = 7;
/// Vectors reduced side by side in a loop over taps. That hides the latency of
/// each step, and reads runs that are long enough to be prefetched.
static constexpr int64_t kLoopGroup = 8;

static bool isUnrolled(const AxisGeometry &axis) {
  std::optional<int64_t> taps = axis.kernel.getConstant();
  return taps && *taps <= kMaxUnrolledTaps;
}

static int64_t getTileHeight(const AxisGeometry &rows) {
  int64_t taps = rows.kernel.getExtent();
  int64_t fitting = ((kMaxTileInputRows - taps) / rows.stride) + 1;
  return getSpanLength(rows, std::min(kMaxTileHeight, fitting));
}

static void emitTile(const Kernel &kernel, const RowBlock &block,
                     const Span &rows, const Span &column, int64_t group) {
  Emitter &b = kernel.b;
  const Reduction &reduction = kernel.reduction;
  SmallVector<Reduction::Finisher> finishers;
  for (int64_t row : llvm::seq(rows.count))
    finishers.push_back(reduction.getFinisher(
        {rows.axis, column.axis}, {rows.getOutput(row), column.first}));

  Type laneType = kernel.getLaneType(kernel.columns);
  auto emitChunks = [&](ArrayRef<Chunk> chunks) {
    auto reduceRow = [&](Index y) {
      auto read = [&](Index x) {
        return kernel.readInput(kernel.input, {block.image, y, x}, chunks,
                                laneType);
      };
      return llvm::map_to_vector(
          column.reduce(b, reduction, getVectorTypes(chunks, laneType),
                        kMaxUnrolledTaps, read)[0],
          [&](Value lanes) { return kernel.widen(lanes); });
    };
    SmallVector<Bundle> tile = rows.reduce(
        b, reduction, getVectorTypes(chunks, kernel.getWindowLaneType()),
        kMaxUnrolledTaps, reduceRow);
    for (int64_t row : llvm::reverse(llvm::seq(rows.count)))
      for (auto [chunk, lanes] : llvm::zip_equal(chunks, tile[row]))
        block.output.write(
            b, {block.image, rows.getOutput(row), column.first, chunk.offset},
            finishers[row](lanes));
  };
  forEachChunk(b, block.channels, kernel.getLanes(kernel.columns), group,
               &block.output, emitChunks);
}

void pool::emitDirectKernel(const Kernel &kernel, Buffer &output) {
  Blocking blocking;
  int64_t group = 1;
  if (isUnrolled(kernel.rows) && isUnrolled(kernel.columns)) {
    blocking.height = getTileHeight(kernel.rows);
  } else {
    group = kLoopGroup;
    // Large windows give few rows, often too few to share among threads.
    blocking.taskDepth = group * kernel.getLanes(kernel.columns);
  }

  Emitter &b = kernel.b;
  const AxisGeometry &columns = kernel.columns;
  Interval inside = columns.getInsideOutputs();
  kernel.forEachRowBlock(output, blocking, [&](RowBlock block) {
    splitOnBorder(b, block.rows, &block.output, [&](const Span &rows) {
      emitFor(b, inside, 1, &block.output, [&](Index x) {
        emitTile(kernel, block, rows, Span(columns.assumeInside(), x), group);
      });
    });
    emitForAround(b, columns.outputSize, inside, &block.output, [&](Index x) {
      emitTile(kernel, block, block.rows, Span(columns, x), group);
    });
  });
}
