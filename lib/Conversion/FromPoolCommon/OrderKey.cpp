//===- OrderKey.cpp - Integers that sort as floats do ---------------------===//

#include "Conversion/FromPoolCommon/OrderKey.h"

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

OrderKey::OrderKey(FloatType type, bool ignoresNaN)
    : type(type),
      highest(
          getExtreme(type, /*negative=*/false).bitcastToAPInt().getSExtValue()),
      rotation(ignoresNaN ? llvm::maxIntN(type.getWidth()) - highest : 0) {}

IntegerType OrderKey::getKeyType() const {
  return IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth());
}

Value OrderKey::reflectNegatives(Emitter &b, Value bits) const {
  Type keyType = bits.getType();
  Value isNegative = b.emit<arith::CmpIOp>(arith::CmpIPredicate::slt, bits,
                                           b.intConstant(keyType, 0));
  Value reflected =
      b.emit<arith::SubIOp>(b.intConstant(keyType, highest), bits);
  return b.emit<arith::SelectOp>(isNegative, reflected, bits);
}

Value OrderKey::encode(Emitter &b, Value value) const {
  Type keyType = withElementType(value.getType(), getKeyType());
  Value ordered = reflectNegatives(b, b.emit<arith::BitcastOp>(keyType, value));
  return b.emit<arith::AddIOp>(ordered, b.intConstant(keyType, rotation));
}

Value OrderKey::decode(Emitter &b, Value key) const {
  Value ordered =
      b.emit<arith::AddIOp>(key, b.intConstant(key.getType(), -rotation));
  return b.emit<arith::BitcastOp>(withElementType(key.getType(), type),
                                  reflectNegatives(b, ordered));
}

TypedAttr pool::getMaxIdentity(Emitter &b, Type type, bool isUnsigned) {
  if (auto floatType = dyn_cast<FloatType>(type))
    return b.getFloatAttr(type, getExtreme(floatType, /*negative=*/true));
  return b.getIntegerAttr(
      type, isUnsigned ? 0 : llvm::minIntN(type.getIntOrFloatBitWidth()));
}
