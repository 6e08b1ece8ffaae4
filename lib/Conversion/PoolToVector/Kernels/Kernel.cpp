//===- Kernel.cpp - What the vector kernels share -------------------------===//

#include "Conversion/PoolToVector/Kernels/Kernel.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Kernels/Flushing.h"
#include "Support/Casts.h"
#include "Support/Tensors.h"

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

static int64_t countLanes(Value vector) {
  return cast<VectorType>(vector.getType()).getNumElements();
}

Value Kernel::apply(const ScalarMap &map, Value elements,
                    function_ref<Value(Value)> readChannels,
                    function_ref<Value(Value)> readElements) const {
  Values values = llvm::map_to_vector(map.inputs, [&](Value tensor) {
    if (getReach(tensor) == Reach::Everything)
      return tensor;
    return getReach(tensor) == Reach::Channel ? readChannels(tensor)
                                              : readElements(flat.at(tensor));
  });
  return target.lanes.flushesSubnormals && computesInFloats(map)
             ? applyToEachLane(b, map, elements, values)
             : map.apply(b, elements, values);
}

Value Kernel::readChannels(Value tensor, Index image, Chunk run) const {
  if (!view.inner.is(1))
    return readLanes(b, tensor, run.offset, run.lanes);
  return tensor::ExtractOp::create(
      b, tensor, b.materialize(image % max(view.channels, 1)));
}

Tap Kernel::getTap(Value elements, Index image, ArrayRef<Index> spatial,
                   Index along) const {
  auto channels = [&](Value tensor) {
    return readChannels(tensor, image, {along, countLanes(elements)});
  };
  Value taps = apply(job.spec.before, elements, channels, nullptr), positions;
  if (Type type = reduction.getPositionType()) {
    bool isAlongRow = view.inner.is(1);
    positions =
        spread(b, view.getPlanePosition(spatial) + (isAlongRow ? along : 0),
               isAlongRow, type, taps.getType());
  }
  return {taps, positions};
}

Tap Kernel::readTap(Index image, ArrayRef<Index> spatial, Chunk run) const {
  Value elements =
      input.read(view.getInputOffset(image, spatial) + run.offset, run.lanes);
  return getTap(elements, image, spatial, run.offset);
}

StateList Kernel::readPixel(Index image, ArrayRef<Index> spatial,
                            ArrayRef<Chunk> chunks, TapLimits limits) const {
  StateList list;
  for (Chunk chunk : chunks)
    llvm::append_range(list, read(image, spatial, chunk, limits));
  return list;
}

Values Kernel::createScratch(Index size, TapLimits limits) const {
  if (size.is(0))
    return {};
  return createScratch(size,
                       llvm::map_to_vector(reduction.getIdentities(limits),
                                           [](TypedAttr identity) {
                                             return identity.getType();
                                           }));
}

Values Kernel::createScratch(Index size, ArrayRef<Type> types) const {
  return llvm::map_to_vector(
      types, [&](Type type) { return allocateTensor(b, size, type); });
}

Values Kernel::prepare(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                       TapLimits limits) const {
  return reduction.prepare(b, getDivisor(b, job.spec, axes, outputs), limits);
}

Values Kernel::finish(const State &state, ValueRange prepared, TapLimits limits,
                      Index plane, int64_t planeStep) const {
  if (watch)
    watch->note(state.back());
  Values values = reduction.finish(b, state, prepared, limits);
  if (values.size() == 2)
    values[1] = numberPositions(
        b, job, values[1],
        spread(b, plane, planeStep == 1, b.getI64Type(), values[1].getType()));
  return values;
}

void Kernel::write(Index image, ArrayRef<Index> outputs, Index along,
                   Values values) const {
  int64_t lanes = countLanes(values.front());
  values.front() = apply(
      job.spec.after, values.front(),
      [&](Value tensor) { return readChannels(tensor, image, {along, lanes}); },
      [&](Value tensor) {
        return readLanes(b, tensor, view.getDenseOffset(image, outputs) + along,
                         lanes);
      });
  results.write(view.getOutputOffset(image, outputs) + along, values);
}

void Kernel::writePixel(Index image, ArrayRef<Index> outputs,
                        ArrayRef<Chunk> chunks, ArrayRef<Value> list,
                        ValueRange prepared, TapLimits limits) const {
  for (auto [index, chunk] : llvm::enumerate(chunks))
    write(image, outputs, chunk.offset,
          finish(getState(list, index), prepared, limits,
                 image * view.inner + chunk.offset, /*planeStep=*/1));
}
