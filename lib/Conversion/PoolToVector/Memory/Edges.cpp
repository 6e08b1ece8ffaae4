//===- Edges.cpp - Vectors that would leave a tensor ----------------------===//

#include "Conversion/PoolToVector/Memory/Edges.h"
#include "Support/Buffer.h"

#include "Support/Casts.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// LLVM moves a `bf16` between blocks by way of `f32`, with a library call.
static Value castToBits(Emitter &b, Value vector) {
  Type bits =
      b.getIntegerType(getElementTypeOrSelf(vector).getIntOrFloatBitWidth());
  return b.emit<arith::BitcastOp>(withElementType(vector.getType(), bits),
                                  vector);
}

Value pool::readNearEdge(Emitter &b, Value tensor, Index size, Index offset,
                         int64_t lanes) {
  // Read the nearest whole vector, and turn it by the distance.
  Index nearest = clamp(offset, 0, size - lanes);
  Value elements = readLanes(b, tensor, nearest, lanes);
  Lanes read(b, elements);
  auto turn = [&] {
    return read.turn((clamp(offset - nearest, -lanes, lanes) + lanes) % lanes)
        .getBits();
  };
  Values bits = emitChoice(
      b, offset.equals(nearest), [&] { return read.getBits(); }, turn);
  return b.emit<arith::BitcastOp>(elements.getType(), bits.front());
}

Lanes::Lanes(Emitter &b, ValueRange vectors) : b(&b) {
  for (Value vector : vectors) {
    types.push_back(getElementTypeOrSelf(vector));
    bits.push_back(castToBits(b, vector));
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

Lanes Lanes::turn(Index distance) const {
  Lanes turned = *this;
  for (int64_t by = 1; by < size(); by *= 2) {
    Value isSet = b->materialize((distance / by % 2).equals(1));
    Lanes further = turned.slice(by, size());
    for (auto [vector, moved] : llvm::zip_equal(turned.bits, further.bits))
      vector = b->emit<arith::SelectOp>(isSet, moved, vector);
  }
  return turned;
}

/// Stores the first `count` of `lanes`, fewer than twice `run`, as two runs
/// that overlap. `turned` ends in those lanes. The choices nest, because
/// bufferization takes time that doubles with each one in a sequence.
static void writeRuns(Emitter &b, const Lanes &lanes, const Lanes &turned,
                      Index count, int64_t run, WriteLanesFn write) {
  if (run == 0)
    return;
  auto writeBoth = [&] {
    write(0, lanes.slice(0, run).getAll());
    if (run > 1)
      write(count - run, turned.slice(turned.size() - run, run).getAll());
  };
  emitIf(b, count >= run, writeBoth,
         [&] { writeRuns(b, lanes, turned, count, run / 2, write); });
}

void pool::writeFirstLanes(Emitter &b, ValueRange vectors, Index count,
                           WriteLanesFn write) {
  if (count.isAtLeast(
          cast<VectorType>(vectors.front().getType()).getNumElements())) {
    write(0, vectors);
    return;
  }
  Lanes lanes(b, vectors);
  auto writePart = [&] {
    auto run =
        static_cast<int64_t>(llvm::bit_floor<uint64_t>(lanes.size() - 1));
    writeRuns(b, lanes, run > 1 ? lanes.turn(max(count, 0)) : lanes, count, run,
              write);
  };
  emitIf(
      b, count >= lanes.size(), [&] { write(0, lanes.getAll()); }, writePart);
}
