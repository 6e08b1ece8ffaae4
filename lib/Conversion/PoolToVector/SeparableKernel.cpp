//===- SeparableKernel.cpp - Large windows, one axis at a time ------------===//
//
// Vectors run along the channels. For a few output rows and one vector of
// channels, a vertical pass fills a strip that stays in the nearest cache, and
// a horizontal pass reads it. The work grows with kh + kw, not with kh * kw.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Kernel.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kSpanLength = 4;
static constexpr int64_t kMaxUnrolled = 16;

/// Fills `scratch[row][x]` with the reduction of a window's column at `x`.
static void reduceColumns(const Kernel &kernel, const RowBlock &block,
                          const Span &rows, Chunk chunk) {
  Emitter &b = kernel.b;
  Type laneType = kernel.getLaneType(kernel.rows);
  emitFor(b, {0, kernel.columns.inputSize}, 1, &block.scratch, [&](Index x) {
    SmallVector<Bundle> results =
        rows.reduce(b, kernel.reduction, getVectorTypes(chunk, laneType),
                    kMaxUnrolled, [&](Index y) {
                      return kernel.readInput(kernel.input, {block.image, y, x},
                                              chunk, laneType);
                    });
    for (int64_t row : llvm::seq(rows.count))
      block.scratch.write(b, {row, x, 0}, results[row].front());
  });
}

/// Reduces `scratch[row]` to the outputs of `columns`.
static void reduceStrip(const Kernel &kernel, const RowBlock &block, Index row,
                        const Span &columns, Chunk chunk) {
  Emitter &b = kernel.b;
  SmallVector<Bundle> results = columns.reduce(
      b, kernel.reduction, getVectorTypes(chunk, kernel.getWindowLaneType()),
      kMaxUnrolled, [&](Index x) {
        return Bundle{
            kernel.widen(block.scratch.read(b, {row, x, 0}, chunk.lanes))};
      });
  Index y = block.rows.first + row;
  for (int64_t column : llvm::reverse(llvm::seq(columns.count))) {
    Index x = columns.getOutput(column);
    Reduction::Finisher finish =
        kernel.reduction.getFinisher({kernel.rows, columns.axis}, {y, x});
    block.output.write(b, {block.image, y, x, chunk.offset},
                       finish(results[column].front()));
  }
}

static void emitChunk(const Kernel &kernel, const RowBlock &block,
                      Chunk chunk) {
  Emitter &b = kernel.b;
  splitOnBorder(b, block.rows, &block.scratch, [&](ArrayRef<Span> rows) {
    reduceColumns(kernel, block, rows.front(), chunk);
  });

  int64_t width = getSpanLength(kernel.columns, kSpanLength);
  Buffer *output = &block.output;
  emitFor(b, {0, kernel.columns.outputSize}, width, output, [&](Index x) {
    splitOnBorder(b, Span(kernel.columns, x, width), output,
                  [&](ArrayRef<Span> columns) {
                    emitFor(b, getRowsOf(block), 1, output, [&](Index row) {
                      reduceStrip(kernel, block, row, columns.front(), chunk);
                    });
                  });
  });
}

void pool::emitSeparableKernel(const Kernel &kernel, Buffer &output) {
  int64_t height = getSpanLength(kernel.rows, kSpanLength);
  int64_t lanes = kernel.getLanes(kernel.rows);
  kernel.forEachRowBlock(
      output, height, {height, kernel.columns.inputSize, lanes},
      [&](RowBlock block) {
        forEachChunk(kernel.b, {0, kernel.channels}, lanes, /*group=*/1,
                     {&block.output, &block.scratch},
                     [&](ArrayRef<Chunk> chunks) {
                       emitChunk(kernel, block, chunks.front());
                     });
      });
}
