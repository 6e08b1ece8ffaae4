//===- Edges.cpp - Vectors that would leave a tensor ----------------------===//

#include "Conversion/PoolToVector/Common/Edges.h"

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

Lanes::Lanes(Emitter &b, ValueRange vectors) : b(b), types(vectors.getTypes()) {
  for (Value vector : vectors)
    bits.push_back(getBits(b, vector));
}

Values Lanes::getAll() const {
  Values vectors;
  for (auto [type, vector] : llvm::zip_equal(types, bits))
    vectors.push_back(b.emit<arith::BitcastOp>(type, vector));
  return vectors;
}

Values Lanes::extract(Index lane) const {
  // LLVM would cast a scalar's whole vector back, and ahead of any loop.
  Values singles;
  for (auto [type, vector] : llvm::zip_equal(types, bits)) {
    Value scalar = b.emit<vector::ExtractOp>(vector, b.getMixed(lane));
    singles.push_back(b.emit<arith::BitcastOp>(
        VectorType::get(1, getElementTypeOrSelf(type)),
        broadcastLike(b, scalar, VectorType::get(1, scalar.getType()))));
  }
  return singles;
}

void pool::writeFirstLanes(Emitter &b, BufferGroup &buffers, Index offset,
                           ValueRange vectors, Index count) {
  Lanes lanes(b, vectors);
  emitIf(
      b, count >= cast<VectorType>(vectors.front().getType()).getNumElements(),
      [&] { buffers.write(offset, lanes.getAll()); },
      [&] {
        emitFor(b, {0, count}, 1, [&](Index lane) {
          buffers.write(offset + lane, lanes.extract(lane));
        });
      });
}
