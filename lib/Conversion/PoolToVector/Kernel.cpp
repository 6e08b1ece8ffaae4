//===- Kernel.cpp - What the vector kernels have in common ----------------===//

#include "Conversion/PoolToVector/Kernel.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pool;

/// About how many tasks a parallel kernel makes of a small batch: enough for
/// many cores, and few enough that their scratch tensors cost nothing.
static constexpr int64_t kTasks = 32;

Type Kernel::getLaneType(const AxisGeometry &axis) const {
  return reduction.getLaneType(countTaps(axis));
}

int64_t Kernel::getLanes(const AxisGeometry &axis) const {
  return vectorBits / getLaneType(axis).getIntOrFloatBitWidth();
}

Type Kernel::getWindowLaneType() const {
  return reduction.getLaneType(countTaps({rows, columns}));
}

Bundle Kernel::readInput(const Buffer &source, ArrayRef<Index> prefix,
                         ArrayRef<Chunk> chunks, Type laneType) const {
  return llvm::map_to_vector(chunks, [&](const Chunk &chunk) {
    SmallVector<Index, 4> position(prefix);
    position.push_back(chunk.offset);
    return reduction.encode(source.read(b, position, chunk.lanes), laneType);
  });
}

Value Kernel::widen(Value lanes) const {
  return b.resize(lanes, getWindowLaneType());
}

SmallVector<VectorType> pool::getVectorTypes(ArrayRef<Chunk> chunks,
                                             Type laneType) {
  return llvm::map_to_vector(chunks, [&](const Chunk &chunk) {
    return VectorType::get(chunk.lanes, laneType);
  });
}

Interval pool::getRowsOf(const RowBlock &block) {
  const Span &rows = block.rows;
  return {0, rows.getOutput(rows.count - 1) - rows.first + 1};
}

/// Emits an `scf.forall` over images and bands of rows, each band a multiple of
/// `height` rows. `body` fills the slice of `output` that it is given.
static void forEachBand(const Kernel &kernel, Buffer &output, int64_t height,
                        function_ref<void(Index, Interval, Buffer &)> body) {
  Emitter &b = kernel.b;
  SmallVector<Index> shape = b.getShape(output.tensor);
  Index numRows = kernel.rows.outputSize;
  Index blocks = ceilDiv(numRows, height);
  Index bands = min(blocks, ceilDiv(kTasks, max(kernel.batch, 1)));

  auto tasks = scf::ForallOp::create(b, b.getMixed({kernel.batch, bands}),
                                     output.tensor, /*mapping=*/std::nullopt);
  output.tensor = tasks.getResult(0);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(tasks.getBody());
  Index image(b, tasks.getInductionVar(0)), band(b, tasks.getInductionVar(1));
  Interval rows = {band * blocks / bands * height,
                   min((band + 1) * blocks / bands * height, numRows)};

  SmallVector<Index> origin(shape.size());
  origin[0] = image;
  origin[1] = rows.begin;
  shape[0] = 1;
  shape[1] = rows.end - rows.begin;
  SmallVector<OpFoldResult> offsets = b.getMixed(origin),
                            sizes = b.getMixed(shape),
                            strides(shape.size(), b.getIndexAttr(1));
  Value shared = tasks.getRegionIterArgs().front();
  Buffer slice = {
      tensor::ExtractSliceOp::create(b, shared, offsets, sizes, strides),
      {image, rows.begin}};
  body(image, rows, slice);
  b.setInsertionPointToStart(tasks.getTerminator().getBody());
  tensor::ParallelInsertSliceOp::create(b, slice.tensor, shared, offsets, sizes,
                                        strides);
}

void Kernel::forEachRowBlock(Buffer &output, int64_t height,
                             ArrayRef<Index> scratchShape,
                             function_ref<void(RowBlock)> body) const {
  auto emitTask = [&](Interval images, Interval band, Buffer &destination) {
    Buffer scratch;
    SmallVector<Buffer *> buffers = {&destination};
    if (!scratchShape.empty()) {
      scratch.tensor = b.emptyTensor(scratchShape, getLaneType(rows));
      buffers.push_back(&scratch);
    }
    emitFor(b, images, 1, buffers, [&](Index image) {
      emitFor(b, band, height, buffers, [&](Index row) {
        body({image, Span(rows, row, height), destination, scratch});
      });
    });
  };
  if (!parallel) {
    emitTask({0, batch}, {0, rows.outputSize}, output);
    return;
  }
  forEachBand(*this, output, height,
              [&](Index image, Interval band, Buffer &slice) {
                emitTask({image, image + 1}, band, slice);
              });
}
