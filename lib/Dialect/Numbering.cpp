//===- Numbering.cpp - How indices count positions ------------------------===//

#include "Dialect/Numbering.h"
#include "Support/Casts.h"

using namespace mlir;
using namespace mlir::pool;

static Value spreadLike(Emitter &b, Index size, Value like) {
  return broadcastLike(b, convert(b, size, b.getI64Type()), like.getType());
}

SmallVector<Value, 3> pool::splitPositions(Emitter &b, ArrayRef<Index> sizes,
                                           Value positions) {
  SmallVector<Value, 3> coordinates = {positions};
  for (Index size : llvm::reverse(sizes.drop_front())) {
    Value rest = coordinates.front(),
          divisor = spreadLike(b, max(size, 1), rest);
    coordinates.front() = b.emit<arith::RemUIOp>(rest, divisor);
    coordinates.insert(coordinates.begin(),
                       b.emit<arith::DivUIOp>(rest, divisor));
  }
  return coordinates;
}

Value pool::joinPositions(Emitter &b, ArrayRef<Index> sizes,
                          ArrayRef<Value> coordinates) {
  Value positions = coordinates.front();
  for (auto [size, along] :
       llvm::drop_begin(llvm::zip_equal(sizes, coordinates))) {
    Value start =
        b.emit<arith::MulIOp>(positions, spreadLike(b, size, positions));
    positions =
        b.emit<arith::AddIOp>(broadcastLike(b, start, along.getType()), along);
  }
  return positions;
}

Value pool::numberPositions(Emitter &b, Numbering numbering,
                            ArrayRef<AxisGeometry> axes, Value positions,
                            Value planes) {
  positions = resize(b, positions, b.getI64Type());
  if (numbering == Numbering::Plane)
    return positions;

  SmallVector<Index, 3> sizes =
      llvm::map_to_vector<3>(axes, std::mem_fn(&AxisGeometry::inputSize));
  Value within = positions;
  if (numbering == Numbering::ColumnMajor)
    within = joinPositions(
        b, llvm::to_vector(llvm::reverse(sizes)),
        llvm::to_vector(llvm::reverse(splitPositions(b, sizes, positions))));
  Value indices = joinPositions(b, {1, getProduct(sizes)}, {planes, within});
  if (llvm::none_of(axes, std::mem_fn(&AxisGeometry::mayMissInput)))
    return indices;
  Value isEmpty = b.emit<arith::CmpIOp>(arith::CmpIPredicate::slt, positions,
                                        b.intConstant(positions.getType(), 0));
  return b.emit<arith::SelectOp>(isEmpty, positions, indices);
}
