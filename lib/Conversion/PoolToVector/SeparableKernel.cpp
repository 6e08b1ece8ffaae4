//===- SeparableKernel.cpp - Large windows, one axis at a time ------------===//
//
// Vectors run along the channels. For a few output rows and a slab of channels,
// a vertical pass fills a strip that stays in a near cache, and a horizontal
// pass reads it. The work grows with kh + kw, not with kh * kw.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Kernel.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kMaxUnrolled = 16;
/// The windows that are reduced together, along either axis.
static constexpr int64_t kSpanLength = 4;
/// A deeper slab reads longer runs, and a shallower one keeps the strip small.
static constexpr int64_t kMaxSlabVectors = 8;

namespace {

/// Both passes over one block of rows and one slab of channels.
struct SlabPasses {
  /// Fills `scratch[row][x]` with the reduction of a window's column at `x`.
  void reduceColumns(const Span &rows) const;
  /// Reduces `scratch[row]` to the outputs of `columns`.
  void reduceStrip(Index row, const Span &columns) const;

  void forEachVector(Buffer &buffer, function_ref<void(Chunk)> body) const {
    forEachChunk(kernel.b, {0, depth}, kernel.getLanes(kernel.rows),
                 /*group=*/1, &buffer,
                 [&](ArrayRef<Chunk> chunks) { body(chunks.front()); });
  }

  const Kernel &kernel;
  const RowBlock &block;
  Index firstChannel, depth;
};

} // namespace

void SlabPasses::reduceColumns(const Span &rows) const {
  Emitter &b = kernel.b;
  Type laneType = kernel.getLaneType(kernel.rows);
  emitFor(b, {0, kernel.columns.inputSize}, 1, &block.scratch, [&](Index x) {
    forEachVector(block.scratch, [&](Chunk chunk) {
      Chunk source = {firstChannel + chunk.offset, chunk.lanes};
      SmallVector<Bundle> results = rows.reduce(
          b, kernel.reduction, getVectorTypes(chunk, laneType), kMaxUnrolled,
          [&](Index y) {
            return kernel.readInput(kernel.input, {block.image, y, x}, source,
                                    laneType);
          });
      for (int64_t row : llvm::seq(rows.count))
        block.scratch.write(b, {row, x, chunk.offset}, results[row].front());
    });
  });
}

void SlabPasses::reduceStrip(Index row, const Span &columns) const {
  Emitter &b = kernel.b;
  Index y = block.rows.first + row;
  SmallVector<Reduction::Finisher> finishers;
  for (int64_t column : llvm::seq(columns.count))
    finishers.push_back(kernel.reduction.getFinisher(
        {kernel.rows, columns.axis}, {y, columns.getOutput(column)}));

  forEachVector(block.output, [&](Chunk chunk) {
    SmallVector<Bundle> results = columns.reduce(
        b, kernel.reduction, getVectorTypes(chunk, kernel.getWindowLaneType()),
        kMaxUnrolled, [&](Index x) {
          return Bundle{kernel.widen(
              block.scratch.read(b, {row, x, chunk.offset}, chunk.lanes))};
        });
    for (int64_t column : llvm::reverse(llvm::seq(columns.count)))
      block.output.write(b,
                         {block.image, y, columns.getOutput(column),
                          firstChannel + chunk.offset},
                         finishers[column](results[column].front()));
  });
}

static void emitSlab(const SlabPasses &passes) {
  const Kernel &kernel = passes.kernel;
  const RowBlock &block = passes.block;
  Emitter &b = kernel.b;
  splitOnBorder(b, block.rows, &block.scratch,
                [&](const Span &rows) { passes.reduceColumns(rows); });

  int64_t width = getSpanLength(kernel.columns, kSpanLength);
  Buffer *output = &block.output;
  Interval rows = getRowsOf(block);
  const AxisGeometry &axis = kernel.columns;
  emitFor(b, {0, axis.outputSize}, width, output, [&](Index x) {
    splitOnBorder(b, Span(axis, x, width), output, [&](const Span &columns) {
      emitFor(b, rows, 1, output,
              [&](Index row) { passes.reduceStrip(row, columns); });
    });
  });
}

void pool::emitSeparableKernel(const Kernel &kernel, Buffer &output) {
  int64_t height = getSpanLength(kernel.rows, kSpanLength);
  int64_t lanes = kernel.getLanes(kernel.rows);
  Index channels = kernel.channels;
  // The slabs are equally deep, so the last may overlap the one before.
  Index slabs = max(ceilDiv(channels, lanes * kMaxSlabVectors), 1);
  Index depth = max(min(channels, ceilDiv(channels, slabs * lanes) * lanes), 1);
  Blocking blocking = {
      height, {height, kernel.columns.inputSize, depth}, depth};
  kernel.forEachRowBlock(output, blocking, [&](RowBlock block) {
    emitFor(kernel.b, block.channels, depth, {&block.output, &block.scratch},
            [&](Index first) {
              first = min(first, block.channels.end - depth);
              emitSlab({kernel, block, first, depth});
            });
  });
}
