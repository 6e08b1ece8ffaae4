//===- Edges.cpp - Vectors that would leave a tensor ----------------------===//

#include "Conversion/PoolToVector/Edges.h"

#include "Support/Elements.h"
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
  auto turn = [&] {
    Index distance = (clamp(offset - nearest, -lanes, lanes) + lanes) % lanes;
    Value vector = getBits(b, elements);
    for (int64_t by = 1; by < lanes; by *= 2) {
      SmallVector<int64_t> order = llvm::map_to_vector(
          llvm::seq(lanes), [&](int64_t lane) { return (lane + by) % lanes; });
      vector = b.emit<arith::SelectOp>(
          b.materialize((distance / by % 2).equals(1)),
          b.emit<vector::ShuffleOp>(vector, vector, order), vector);
    }
    return Values{vector};
  };
  Value vector = emitChoice(
                     b, offset.equals(nearest),
                     [&] { return Values{getBits(b, elements)}; }, turn)
                     .front();
  return b.emit<arith::BitcastOp>(elements.getType(), vector);
}

Value pool::extractLane(Emitter &b, Value vector, Index lane) {
  return b.emit<arith::BitcastOp>(
      getElementTypeOrSelf(vector),
      b.emit<vector::ExtractOp>(getBits(b, vector), b.getMixed(lane)));
}

void pool::writeFirstLanes(Emitter &b, Buffers &buffers, Index offset,
                           ValueRange vectors, Index count) {
  int64_t lanes = cast<VectorType>(vectors.front().getType()).getNumElements();
  auto writeEach = [&] {
    emitFor(b, {0, count}, 1, [&](Index lane) {
      buffers.write(offset + lane,
                    llvm::map_to_vector(vectors, [&](Value vector) {
                      return extractLane(b, vector, lane);
                    }));
    });
  };
  emitIf(b, count >= lanes, [&] { buffers.write(offset, vectors); }, writeEach);
}
