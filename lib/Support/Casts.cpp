//===- Casts.cpp - Conversions of scalars and vectors ---------------------===//

#include "Support/Casts.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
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

Value pool::bitcast(Emitter &b, Value value, Type elementType) {
  return b.emit<arith::BitcastOp>(withElementType(value.getType(), elementType),
                                  value);
}

Value pool::broadcastLike(Emitter &b, Value value, Type like) {
  auto vector = dyn_cast<VectorType>(like);
  if (!vector || isa<VectorType>(value.getType()))
    return value;
  return b.emit<vector::BroadcastOp>(vector.clone(value.getType()), value);
}

Value pool::getLaneConstants(Emitter &b, ArrayRef<int64_t> values,
                             unsigned width) {
  auto type = VectorType::get(llvm::size(values), b.getIntegerType(width));
  SmallVector<APInt> lanes = llvm::map_to_vector(
      values, [&](int64_t value) { return APInt(width, value); });
  return b.emit<arith::ConstantOp>(DenseElementsAttr::get(type, lanes));
}

Value pool::getLanesWithin(Emitter &b, ArrayRef<int64_t> offsets,
                           Interval range, unsigned width) {
  int64_t all = *llvm::max_element(offsets) + 1;
  while (!llvm::isIntN(width, all))
    width *= 2;
  Value lanes = getLaneConstants(b, offsets, width);
  auto spread = [&](Index index) {
    return broadcastLike(b, convert(b, index, b.getIntegerType(width)),
                         lanes.getType());
  };
  if (range.begin.is(0))
    return b.emit<arith::CmpIOp>(arith::CmpIPredicate::slt, lanes,
                                 spread(range.end));
  if (range.end.is(all))
    return b.emit<arith::CmpIOp>(arith::CmpIPredicate::sgt, lanes,
                                 spread(range.begin - 1));
  // LLVM repeats a lone comparison where it is used, while two would go from
  // block to block a lane at a time. Below the range the difference wraps.
  return b.emit<arith::CmpIOp>(
      arith::CmpIPredicate::ult,
      b.emit<arith::SubIOp>(lanes, spread(range.begin)),
      spread(range.getLength()));
}

Value pool::getLaneNumbers(Emitter &b, int64_t lanes) {
  return getLaneConstants(b, llvm::to_vector(llvm::seq(lanes)), 32);
}

Value pool::divideLanes(Emitter &b, Value dividend, Value divisor,
                        int64_t most) {
  Type type = dividend.getType();
  if (!isa<VectorType>(type) || matchPattern(divisor, m_Constant()))
    return b.emit<arith::DivUIOp>(dividend, divisor);
  // floor(a / b) is the integer nearest to (a - (b - 1) / 2) / b, which is at
  // least 1 / 2b from a tie. Adding a large float leaves that integer in the
  // low bits. QEMU 7.2 would abort on RISC-V's instruction for `arith.fptosi`.
  FloatType real = llvm::isUIntN(22, most) ? b.getF32Type() : b.getF64Type();
  Value top = convert(b, dividend, real), bottom = convert(b, divisor, real);
  Value half = b.floatConstant(top.getType(), 0.5),
        large = b.floatConstant(
            top.getType(),
            std::ldexp(1.5, static_cast<int>(real.getFPMantissaWidth()) - 1));
  top = b.emit<arith::SubFOp>(b.emit<arith::AddFOp>(top, half),
                              b.emit<arith::MulFOp>(bottom, half));
  Value sum = b.emit<arith::AddFOp>(b.emit<arith::DivFOp>(top, bottom), large);
  Type bits = b.getIntegerType(real.getWidth());
  return resize(
      b, b.emit<arith::SubIOp>(bitcast(b, sum, bits), bitcast(b, large, bits)),
      getElementTypeOrSelf(type));
}
