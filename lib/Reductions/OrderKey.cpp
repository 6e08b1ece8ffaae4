//===- OrderKey.cpp - Integers that sort as floats do ---------------------===//

#include "Reductions/OrderKey.h"

#include "Analysis/Constants.h"
#include "Support/Casts.h"

using namespace mlir;
using namespace mlir::pool;

int64_t pool::getHighestBits(FloatType type) {
  return llvm::abs(cast<FloatAttr>(getMaxIdentity(type)).getValue())
      .bitcastToAPInt()
      .getSExtValue();
}

OrderKey::OrderKey(FloatType type, bool ignoresNaN)
    : type(type), highest(getHighestBits(type)),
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
