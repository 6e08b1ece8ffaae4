//===- DirectKernel.cpp - Windows reduced in registers --------------------===//
//
// Vectors run along the channels. A tile of up to 2 x 2 outputs goes from the
// input to the output in one pass with no scratch memory, which suits windows
// that are small or that do not overlap.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Kernel.h"

using namespace mlir;
using namespace mlir::pool;

/// A larger tile shares more taps, but no longer fits the registers.
static constexpr int64_t kTileSize = 2;
static constexpr int64_t kMaxTileTaps = 4;
/// Vectors reduced side by side in a loop, to hide the latency of each step.
static constexpr int64_t kLoopGroup = 4;

static void emitTile(const Kernel &kernel, const RowBlock &block,
                     const Span &rows, const Span &columns, int64_t group) {
  Emitter &b = kernel.b;
  const Reduction &reduction = kernel.reduction;
  SmallVector<SmallVector<Index, 2>> outputs;
  SmallVector<Reduction::Finisher> finishers;
  for (int64_t row : llvm::seq(rows.count))
    for (int64_t column : llvm::seq(columns.count)) {
      outputs.push_back({rows.getOutput(row), columns.getOutput(column)});
      finishers.push_back(
          reduction.getFinisher({rows.axis, columns.axis}, outputs.back()));
    }

  Type laneType = kernel.getLaneType(kernel.columns);
  auto emitChunks = [&](ArrayRef<Chunk> chunks) {
    // For one input row, every chunk of every column's window.
    auto reduceRow = [&](Index y) {
      Bundle row;
      for (const Bundle &window : columns.reduce(
               b, reduction, getVectorTypes(chunks, laneType), kMaxTileTaps,
               [&](Index x) {
                 return kernel.readInput(kernel.input, {block.image, y, x},
                                         chunks, laneType);
               }))
        for (Value lanes : window)
          row.push_back(kernel.widen(lanes));
      return row;
    };
    SmallVector<VectorType> rowTypes;
    for (int64_t column = 0; column < columns.count; ++column)
      rowTypes.append(getVectorTypes(chunks, kernel.getWindowLaneType()));

    Bundle tile;
    for (const Bundle &row :
         rows.reduce(b, reduction, rowTypes, kMaxTileTaps, reduceRow))
      tile.append(row);
    for (size_t index : llvm::reverse(llvm::seq(tile.size()))) {
      size_t pixel = index / chunks.size();
      block.output.write(b,
                         {block.image, outputs[pixel][0], outputs[pixel][1],
                          chunks[index % chunks.size()].offset},
                         finishers[pixel](tile[index]));
    }
  };
  forEachChunk(b, {0, kernel.channels}, kernel.getLanes(kernel.columns), group,
               &block.output, emitChunks);
}

void pool::emitDirectKernel(const Kernel &kernel, Buffer &output) {
  auto isUnrolled = [](const AxisGeometry &axis) {
    return axis.kernel.getConstant().value_or(kMaxTileTaps + 1) <= kMaxTileTaps;
  };
  bool loops = !isUnrolled(kernel.rows) || !isUnrolled(kernel.columns);
  int64_t height = getSpanLength(kernel.rows, loops ? 1 : kTileSize);
  int64_t width = getSpanLength(kernel.columns, loops ? 1 : kTileSize);

  Emitter &b = kernel.b;
  kernel.forEachRowBlock(output, height, {}, [&](RowBlock block) {
    emitFor(b, {0, kernel.columns.outputSize}, width, &block.output,
            [&](Index column) {
              splitOnBorder(b,
                            {block.rows, Span(kernel.columns, column, width)},
                            &block.output, [&](ArrayRef<Span> spans) {
                              emitTile(kernel, block, spans[0], spans[1],
                                       loops ? kLoopGroup : 1);
                            });
            });
  });
}
