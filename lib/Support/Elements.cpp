//===- Elements.cpp - Conversions of scalars and vectors ------------------===//

#include "Support/Elements.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Type pool::withElementType(Type type, Type elementType) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    return shaped.clone(elementType);
  return elementType;
}

FloatType pool::getWideFloatType(Type element) {
  return element.isF64() ? cast<FloatType>(element)
                         : Float32Type::get(element.getContext());
}

Value pool::resize(Emitter &b, Value value, Type elementType, bool isUnsigned) {
  Type type = withElementType(value.getType(), elementType);
  if (type == value.getType())
    return value;
  bool widens = elementType.getIntOrFloatBitWidth() >
                getElementTypeOrSelf(value).getIntOrFloatBitWidth();
  if (isa<FloatType>(elementType))
    return widens ? b.emit<arith::ExtFOp>(type, value)
                  : b.emit<arith::TruncFOp>(type, value);
  if (!widens)
    return b.emit<arith::TruncIOp>(type, value);
  return isUnsigned ? b.emit<arith::ExtUIOp>(type, value)
                    : b.emit<arith::ExtSIOp>(type, value);
}

Value pool::convert(Emitter &b, Value integers, Type elementType) {
  bool isToFloat = isa<FloatType>(elementType);
  if (integers.getType().isIndex())
    integers = b.emit<arith::IndexCastOp>(
        isToFloat ? b.getI64Type() : elementType, integers);
  if (!isToFloat)
    return resize(b, integers, elementType);
  return b.emit<arith::SIToFPOp>(
      withElementType(integers.getType(), elementType), integers);
}

Value pool::convert(Emitter &b, Index index, Type type) {
  return convert(b, b.materialize(index), type);
}

Value pool::broadcastLike(Emitter &b, Value value, Type like) {
  auto vector = dyn_cast<VectorType>(like);
  if (!vector || isa<VectorType>(value.getType()))
    return value;
  return b.emit<vector::BroadcastOp>(vector.clone(value.getType()), value);
}

Value pool::getLaneConstants(Emitter &b, ArrayRef<int32_t> values) {
  DenseIntElementsAttr lanes = b.getI32VectorAttr(values);
  return b.constant(lanes.getType(), lanes);
}

Value pool::getLaneNumbers(Emitter &b, int64_t lanes) {
  return getLaneConstants(b, llvm::to_vector(llvm::seq<int32_t>(lanes)));
}
