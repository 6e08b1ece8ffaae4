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

namespace {
/// The outputs that one thread computes.
struct Task {
  Interval images, rows, channels;
};
} // namespace

/// Emits an `scf.forall` over images, bands of rows and slabs of channels.
/// `body` fills the slice of `output` that it is given.
static void forEachTask(const Kernel &kernel, Buffer &output,
                        const Blocking &blocking,
                        function_ref<void(Task, Buffer &)> body) {
  Emitter &b = kernel.b;
  SmallVector<Index> shape = b.getShape(output.tensor);
  Index numRows = kernel.rows.outputSize;
  Index blocks = ceilDiv(numRows, blocking.height);
  Index bands = min(blocks, ceilDiv(kTasks, max(kernel.batch, 1)));
  Index depth = blocking.taskDepth;
  Index slabs = depth.is(0) ? 1 : max(kernel.channels / depth, 1);

  auto tasks =
      scf::ForallOp::create(b, b.getMixed({kernel.batch, bands, slabs}),
                            output.tensor, /*mapping=*/std::nullopt);
  output.tensor = tasks.getResult(0);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(tasks.getBody());
  SmallVector<Index> at = b.wrap(tasks.getInductionVars());
  Index image = at[0], band = at[1], slab = at[2];
  Task task = {{image, image + 1},
               {band * blocks / bands * blocking.height,
                min((band + 1) * blocks / bands * blocking.height, numRows)},
               {0, kernel.channels}};
  if (!slabs.is(1)) {
    // The last slab also takes what is left over.
    Index rest = (slab + 1) / slabs * (kernel.channels - slabs * depth);
    task.channels = {slab * depth, slab * depth + depth + rest};
  }

  SmallVector<Index> origin(shape.size());
  auto narrow = [&](size_t dim, Interval range) {
    origin[dim] = range.begin;
    shape[dim] = range.end - range.begin;
  };
  narrow(0, task.images);
  narrow(1, task.rows);
  if (!slabs.is(1))
    narrow(3, task.channels);
  SmallVector<OpFoldResult> offsets = b.getMixed(origin),
                            sizes = b.getMixed(shape),
                            strides(shape.size(), b.getIndexAttr(1));
  Value shared = tasks.getRegionIterArgs().front();
  Buffer slice = {
      tensor::ExtractSliceOp::create(b, shared, offsets, sizes, strides),
      origin};
  body(task, slice);
  b.setInsertionPointToStart(tasks.getTerminator().getBody());
  tensor::ParallelInsertSliceOp::create(b, slice.tensor, shared, offsets, sizes,
                                        strides);
}

void Kernel::forEachRowBlock(Buffer &output, const Blocking &blocking,
                             function_ref<void(RowBlock)> body) const {
  auto emitTask = [&](Task task, Buffer &destination) {
    Buffer scratch;
    SmallVector<Buffer *> buffers = {&destination};
    if (!blocking.scratchShape.empty()) {
      scratch.tensor = b.emptyTensor(blocking.scratchShape, getLaneType(rows));
      buffers.push_back(&scratch);
    }
    emitFor(b, task.images, 1, buffers, [&](Index image) {
      emitFor(b, task.rows, blocking.height, buffers, [&](Index row) {
        body({image, Span(rows, row, blocking.height), task.channels,
              destination, scratch});
      });
    });
  };
  if (parallel)
    forEachTask(*this, output, blocking, emitTask);
  else
    emitTask({{0, batch}, {0, rows.outputSize}, {0, channels}}, output);
}
