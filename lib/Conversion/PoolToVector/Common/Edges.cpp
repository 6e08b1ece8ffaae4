//===- Edges.cpp - Vectors that would leave a tensor ----------------------===//

#include "Conversion/PoolToVector/Common/Edges.h"
#include "Support/Buffer.h"

#include "Support/Casts.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// LLVM moves a `bf16` between blocks by way of `f32`, with a library call.
static Value getBits(Emitter &b, Value vector) {
  Type bits =
      b.getIntegerType(getElementTypeOrSelf(vector).getIntOrFloatBitWidth());
  return b.emit<arith::BitcastOp>(withElementType(vector.getType(), bits),
                                  vector);
}

Value pool::readNearEdge(Emitter &b, Value tensor, Index size, Index offset,
                         int64_t lanes) {
  // Read the nearest whole vector, and turn it by each bit of the distance.
  Index nearest = clamp(offset, 0, size - lanes);
  Value elements = readLanes(b, tensor, nearest, lanes);
  Value bits = getBits(b, elements);
  auto turn = [&] {
    Index distance = (clamp(offset - nearest, -lanes, lanes) + lanes) % lanes;
    Value vector = bits;
    for (int64_t by = 1; by < lanes; by *= 2) {
      SmallVector<int64_t> order = llvm::map_to_vector(
          llvm::seq(lanes), [&](int64_t lane) { return (lane + by) % lanes; });
      vector = b.emit<arith::SelectOp>(
          b.materialize((distance / by % 2).equals(1)),
          b.emit<vector::ShuffleOp>(vector, vector, order), vector);
    }
    return Values{vector};
  };
  Value vector =
      emitChoice(
          b, offset.equals(nearest), [&] { return Values{bits}; }, turn)
          .front();
  return b.emit<arith::BitcastOp>(elements.getType(), vector);
}

Lanes::Lanes(Emitter &b, ValueRange vectors) : b(&b) {
  for (Value vector : vectors) {
    types.push_back(getElementTypeOrSelf(vector));
    bits.push_back(getBits(b, vector));
  }
}

int64_t Lanes::size() const {
  return cast<VectorType>(bits.front().getType()).getNumElements();
}

Values Lanes::getAll() const {
  Values vectors;
  for (auto [type, vector] : llvm::zip_equal(types, bits))
    vectors.push_back(bitcast(*b, vector, type));
  return vectors;
}

Lanes Lanes::slice(int64_t first, int64_t count) const {
  SmallVector<int64_t> order = llvm::map_to_vector(
      llvm::seq(count), [&](int64_t lane) { return (first + lane) % size(); });
  Lanes part = *this;
  for (Value &vector : part.bits)
    vector = b->emit<vector::ShuffleOp>(vector, vector, order);
  return part;
}

Lanes Lanes::onlyIf(Condition condition, const Lanes &other) const {
  Lanes chosen = *this;
  for (auto [vector, otherwise] : llvm::zip_equal(chosen.bits, other.bits))
    vector =
        b->emit<arith::SelectOp>(b->materialize(condition), vector, otherwise);
  return chosen;
}

/// Stores the first `count` of `lanes`, fewer than all, from the lane `first`
/// on: a run for each bit of the count.
static void writeRuns(Emitter &b, const Lanes &lanes, Index first, Index count,
                      WriteLanesFn write) {
  if (lanes.size() == 1)
    return;
  auto half = static_cast<int64_t>(llvm::bit_floor<uint64_t>(lanes.size() - 1));
  Condition hasRun = count >= half;
  Lanes low = lanes.slice(0, half);
  emitIf(b, hasRun, [&] { write(first, low.getAll()); });
  Index done = Index(half).onlyIf(hasRun, 0);
  writeRuns(b, lanes.slice(half, half).onlyIf(hasRun, low), first + done,
            count - done, write);
}

void pool::writeFirstLanes(Emitter &b, ValueRange vectors, Index count,
                           WriteLanesFn write) {
  if (count.isAtLeast(
          cast<VectorType>(vectors.front().getType()).getNumElements())) {
    write(0, vectors);
    return;
  }
  Lanes lanes(b, vectors);
  emitIf(
      b, count >= lanes.size(), [&] { write(0, lanes.getAll()); },
      [&] { writeRuns(b, lanes, 0, count, write); });
}
