//===- OrderKey.cpp - Integers that sort as floats do ---------------------===//

#include "Conversion/BackEnd/OrderKey.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// The highest number of `type`, or the lowest if `negative`.
static APFloat getExtreme(FloatType type, bool negative) {
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  return APFloat::semanticsHasInf(semantics)
             ? APFloat::getInf(semantics, negative)
             : APFloat::getLargest(semantics, negative);
}

/// Inverts all but the sign bit where that is set, which turns sign and
/// magnitude into two's complement order, and back.
static Value flipNegatives(Emitter &b, Value bits) {
  Type type = bits.getType();
  unsigned width = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  Value sign = b.emit<arith::ShRSIOp>(bits, b.intConstant(type, width - 1));
  Value mask =
      b.emit<arith::AndIOp>(sign, b.intConstant(type, llvm::maxIntN(width)));
  return b.emit<arith::XOrIOp>(bits, mask);
}

OrderKey::OrderKey(FloatType type, bool ignoresNaN) : type(type) {
  // Every magnitude above the highest number is a NaN.
  int64_t nansPerSign =
      llvm::maxIntN(type.getWidth()) -
      getExtreme(type, /*negative=*/false).bitcastToAPInt().getSExtValue();
  rotation = ignoresNaN ? nansPerSign : -nansPerSign;
}

IntegerType OrderKey::getKeyType() const {
  return IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth());
}

Value OrderKey::encode(Emitter &b, Value value) const {
  Type keyType = withElementType(value.getType(), getKeyType());
  Value ordered = flipNegatives(b, b.emit<arith::BitcastOp>(keyType, value));
  return b.emit<arith::AddIOp>(ordered, b.intConstant(keyType, rotation));
}

Value OrderKey::decode(Emitter &b, Value key) const {
  Value ordered =
      b.emit<arith::AddIOp>(key, b.intConstant(key.getType(), -rotation));
  return b.emit<arith::BitcastOp>(withElementType(key.getType(), type),
                                  flipNegatives(b, ordered));
}

TypedAttr pool::getMaxIdentity(Emitter &b, Type type, bool isUnsigned) {
  if (auto floatType = dyn_cast<FloatType>(type))
    return b.getFloatAttr(type, getExtreme(floatType, /*negative=*/true));
  return b.getIntegerAttr(
      type, isUnsigned ? 0 : llvm::minIntN(type.getIntOrFloatBitWidth()));
}
