//===- PackedKernel.cpp - Several pixels in each vector -------------------===//
//
// With too few channels to fill a vector, a row is one run of W * C elements. A
// vertical pass reduces such runs into a line. A horizontal pass combines
// shifted copies of the line, and under a stride shuffles the wanted pixels
// together.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToVector/Kernel.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kNumLines = 4;
static constexpr int64_t kMaxLineTaps = 16;
/// Past this stride, too many of the lanes computed would be thrown away.
static constexpr int64_t kMaxPackedStride = 4;

/// The lanes at either end of a line that stand for padding. With a max's
/// identity in them, no output is on a border. An average needs its border
/// anyway, for the divisor.
static int64_t getMargin(const Kernel &kernel) {
  const AxisGeometry &columns = kernel.columns;
  if (!kernel.reduction.isIdempotent() || columns.isAlwaysInside() ||
      columns.mayMissInput || columns.kernel.getExtent() > kMaxLineTaps)
    return 0;
  Index lanes = kernel.getLanes(kernel.rows);
  return (ceilDiv((columns.kernel - 1) * kernel.channels, lanes) * lanes)
      .getExtent();
}

namespace {

/// The horizontal pass over one line of the scratch tensor.
class LinePass {
public:
  LinePass(const Kernel &kernel, const RowBlock &block, Index line)
      : kernel(kernel), b(kernel.b), block(block), line(line),
        row(block.rows.first + line), channels(kernel.channels.getExtent()),
        lanes(kernel.getLanes(kernel.rows)), margin(getMargin(kernel)) {}

  /// For outputs whose windows are within the line, many at a time.
  void emitAdjacent(Interval outputs) const;
  void emitStrided(Interval outputs) const;
  /// For any output.
  void emitPixel(Index column) const;

private:
  /// Reduces the window of `column`, reading `chunk` from each tap's pixel on.
  Value reduce(const AxisGeometry &axis, Index column, Chunk chunk) const;
  Reduction::Finisher getFinisher(const AxisGeometry &axis,
                                  Index column) const {
    return kernel.reduction.getFinisher({kernel.rows, axis}, {row, column});
  }
  void write(Index offset, Value elements) const {
    block.output.write(b, {block.image, row, offset}, elements);
  }

  const Kernel &kernel;
  Emitter &b;
  const RowBlock &block;
  Index line, row;
  int64_t channels, lanes, margin;
};

} // namespace

Value LinePass::reduce(const AxisGeometry &axis, Index column,
                       Chunk chunk) const {
  auto read = [&](Index x) {
    return Bundle{kernel.widen(block.scratch.read(
        b, {line, x * channels + chunk.offset + margin}, chunk.lanes))};
  };
  return Span(axis, column)
      .reduce(b, kernel.reduction,
              getVectorTypes(chunk, kernel.getWindowLaneType()), kMaxLineTaps,
              read)[0][0];
}

void LinePass::emitAdjacent(Interval outputs) const {
  AxisGeometry inside = kernel.columns.assumeInside();
  Reduction::Finisher finish = getFinisher(inside, 0);
  forEachChunk(b, {outputs.begin * channels, outputs.end * channels}, lanes,
               /*group=*/1, &block.output, [&](ArrayRef<Chunk> chunks) {
                 write(chunks[0].offset, finish(reduce(inside, 0, chunks[0])));
               });
}

void LinePass::emitStrided(Interval outputs) const {
  AxisGeometry inside = kernel.columns.assumeInside();
  Reduction::Finisher finish = getFinisher(inside, 0);
  int64_t pitch = inside.stride * channels;
  auto emitPixels = [&](ArrayRef<Chunk> chunks) {
    auto [column, pixels] = chunks.front();
    Value all = reduce(inside, column, {0, pixels * pitch});
    SmallVector<int64_t> wanted;
    for (int64_t lane : llvm::seq(pixels * channels))
      wanted.push_back((lane / channels * pitch) + (lane % channels));
    write(column * channels,
          finish(vector::ShuffleOp::create(b, all, all, wanted)));
  };
  auto maxPixels = static_cast<int64_t>(
      llvm::PowerOf2Ceil(llvm::divideCeil(lanes, channels)));
  forEachChunk(b, outputs, maxPixels, /*group=*/1, &block.output, emitPixels);
}

void LinePass::emitPixel(Index column) const {
  Reduction::Finisher finish = getFinisher(kernel.columns, column);
  forEachChunk(b, {0, channels}, lanes, /*group=*/1, &block.output,
               [&](ArrayRef<Chunk> chunks) {
                 write(column * channels + chunks[0].offset,
                       finish(reduce(kernel.columns, column, chunks[0])));
               });
}

/// Fills a line of the scratch tensor for each of `rows`.
static void reduceRuns(const Kernel &kernel, const Buffer &runs,
                       const RowBlock &block, const Span &rows) {
  Emitter &b = kernel.b;
  Type laneType = kernel.getLaneType(kernel.rows);
  int64_t lanes = kernel.getLanes(kernel.rows), margin = getMargin(kernel);
  Index length = kernel.columns.inputSize * kernel.channels;
  Value identity =
      kernel.reduction.getIdentity(VectorType::get(lanes, laneType));
  for (int64_t line : llvm::seq(rows.count))
    emitFor(b, {0, margin}, lanes, &block.scratch, [&](Index offset) {
      block.scratch.write(b, {line, offset}, identity);
      block.scratch.write(b, {line, offset + length + margin}, identity);
    });

  auto emitChunk = [&](ArrayRef<Chunk> chunk) {
    SmallVector<Bundle> lines = rows.reduce(
        b, kernel.reduction, getVectorTypes(chunk, laneType), kMaxLineTaps,
        [&](Index y) {
          return kernel.readInput(runs, {block.image, y}, chunk, laneType);
        });
    for (int64_t line : llvm::seq(rows.count))
      block.scratch.write(b, {line, chunk[0].offset + margin}, lines[line][0]);
  };
  forEachChunk(b, {0, length}, lanes, /*group=*/1, &block.scratch, emitChunk);
}

void pool::emitPackedKernel(const Kernel &kernel, Buffer &output) {
  Emitter &b = kernel.b;
  const AxisGeometry &columns = kernel.columns;
  bool packs = columns.stride <= kMaxPackedStride;
  int64_t margin = getMargin(kernel);
  Interval packed;
  if (packs)
    packed = (margin ? columns.assumeInside() : columns).getInsideOutputs();

  auto emitLine = [&](const RowBlock &block, Index line) {
    LinePass pass(kernel, block, line);
    if (columns.stride == 1)
      pass.emitAdjacent(packed);
    else if (packs)
      pass.emitStrided(packed);
    emitForAround(b, columns.outputSize, packed, &block.output,
                  [&](Index column) { pass.emitPixel(column); });
  };

  // A strided vector reads on to where the next window would start.
  Index pixels = columns.inputSize + (packs ? columns.stride - 1 : 0);
  int64_t lanes = kernel.getLanes(kernel.rows);
  Index lineLength =
      ceilDiv(pixels * kernel.channels, lanes) * lanes + 2 * margin;
  int64_t height = getSpanLength(kernel.rows, kNumLines);
  Buffer inputRuns = {b.mergeAxes(kernel.input.tensor, 2)};
  Buffer outputRuns = {b.mergeAxes(output.tensor, 2)};
  kernel.forEachRowBlock(
      outputRuns, {height, {height, lineLength}}, [&](RowBlock block) {
        splitOnBorder(b, block.rows, &block.scratch, [&](const Span &rows) {
          reduceRuns(kernel, inputRuns, block, rows);
        });
        emitFor(b, getRowsOf(block), 1, &block.output,
                [&](Index line) { emitLine(block, line); });
      });
  output.tensor = b.splitAxis(outputRuns.tensor, 2,
                              {kernel.batch, kernel.rows.outputSize,
                               columns.outputSize, kernel.channels});
}
