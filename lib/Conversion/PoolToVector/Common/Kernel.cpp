//===- Kernel.cpp - What the vector kernels share -------------------------===//

#include "Conversion/PoolToVector/Common/Kernel.h"

#include "Conversion/FromPoolCommon/Scan.h"
#include "Support/Casts.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;
using namespace mlir::pool;

BufferGroup::BufferGroup(Emitter &b, ValueRange tensors, Index origin) {
  for (Value tensor : tensors)
    buffers.emplace_back(b, tensor, origin);
}

Values BufferGroup::getTensors() const {
  return llvm::map_to_vector(buffers, std::mem_fn(&Buffer::getTensor));
}

Values BufferGroup::read(Index offset, int64_t lanes) const {
  return llvm::map_to_vector(buffers, [&](const Buffer &buffer) {
    return buffer.read(offset, lanes);
  });
}

void BufferGroup::write(Index offset, ValueRange values) {
  for (auto [buffer, value] : llvm::zip_equal(buffers, values))
    buffer.write(offset, value);
}

/// `first` in each lane of a vector like `like`, plus the lane's number if
/// `countsUp`.
static Value spread(Emitter &b, Index first, bool countsUp, Type scalar,
                    Type like) {
  Value lanes = broadcastLike(b, convert(b, first, scalar), like);
  if (!countsUp)
    return lanes;
  Value numbers = getLaneNumbers(b, cast<VectorType>(like).getNumElements());
  return b.emit<arith::AddIOp>(lanes, resize(b, numbers, scalar));
}

StateList Kernel::encode(Value elements, Index position,
                         TapLimits limits) const {
  Value positions;
  if (Type type = reduction.getPositionType())
    positions = spread(b, position, view.inner.is(1), type, elements.getType());
  return reduction.encode(b, elements, positions, limits);
}

StateList Kernel::read(Index offset, int64_t lanes, Index position,
                       TapLimits limits) const {
  return encode(readLanes(b, input, offset, lanes), position, limits);
}

StateList Kernel::readPixel(Index image, ArrayRef<Index> spatial,
                            ArrayRef<Chunk> chunks, TapLimits limits) const {
  StateList list;
  for (Chunk chunk : chunks)
    llvm::append_range(
        list, read(view.getInputOffset(image, spatial) + chunk.offset,
                   chunk.lanes, view.getPlanePosition(spatial), limits));
  return list;
}

Values Kernel::createScratch(Index size, TapLimits limits) const {
  // Two `tensor.empty` ops would become one under CSE, and bufferize to one
  // buffer when neither is read after its loop.
  Values sizes;
  if (!size.getConstant())
    sizes.push_back(b.materialize(size));
  return llvm::map_to_vector(
      reduction.getIdentities(limits), [&](TypedAttr identity) -> Value {
        return bufferization::AllocTensorOp::create(
            b, getTensorType(size, identity.getType()), sizes);
      });
}

Values Kernel::prepare(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                       TapLimits limits) const {
  return reduction.prepare(b, getDivisor(b, job.spec, axes, outputs), limits);
}

Values Kernel::finish(const State &state, ValueRange prepared, TapLimits limits,
                      Index plane, int64_t planeStep) const {
  Values values = reduction.finish(b, state, prepared, limits);
  if (values.size() == 2)
    values[1] = numberPositions(
        b, job, values[1],
        spread(b, plane, planeStep == 1, b.getI64Type(), values[1].getType()));
  return values;
}

void Kernel::writePixel(Index image, ArrayRef<Index> outputs,
                        ArrayRef<Chunk> chunks, ArrayRef<Value> list,
                        ValueRange prepared, TapLimits limits) const {
  for (auto [index, chunk] : llvm::enumerate(chunks))
    results.write(view.getOutputOffset(image, outputs) + chunk.offset,
                  finish(getState(list, index), prepared, limits,
                         image * view.inner + chunk.offset, /*planeStep=*/1));
}
