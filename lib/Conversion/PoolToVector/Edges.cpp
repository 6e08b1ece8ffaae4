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
  // Read the nearest whole vector, and turn it a lane at a time.
  Index nearest = clamp(offset, 0, size - lanes);
  Value elements = readLanes(b, tensor, nearest, lanes);
  Value vector = getBits(b, elements);
  auto turn = [&](Index times, int64_t by) {
    SmallVector<int64_t> order = llvm::map_to_vector(
        llvm::seq(lanes), [&](int64_t lane) { return (lane + by) % lanes; });
    vector = emitFold(b, {0, min(times, lanes)}, 1, vector,
                      [&](Index, ValueRange turned) {
                        return Values{b.emit<vector::ShuffleOp>(
                            turned[0], turned[0], order)};
                      })
                 .front();
  };
  turn(offset - nearest, 1);
  if (!offset.isAtLeast(0))
    turn(nearest - offset, lanes - 1);
  return b.emit<arith::BitcastOp>(elements.getType(), vector);
}

void pool::writeFirstLanes(Emitter &b, Buffers &buffers, Index offset,
                           ValueRange vectors, Index count) {
  int64_t lanes = cast<VectorType>(vectors.front().getType()).getNumElements();
  auto writeEach = [&] {
    emitFor(b, {0, count}, 1, [&](Index lane) {
      buffers.write(offset + lane,
                    llvm::map_to_vector(vectors, [&](Value vector) {
                      return b.emit<arith::BitcastOp>(
                          getElementTypeOrSelf(vector),
                          b.emit<vector::ExtractOp>(getBits(b, vector),
                                                    b.getMixed(lane)));
                    }));
    });
  };
  emitIf(b, count >= lanes, [&] { buffers.write(offset, vectors); }, writeEach);
}
