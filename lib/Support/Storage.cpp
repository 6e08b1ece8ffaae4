//===- Storage.cpp - Signless views of a source's element types -----------===//

#include "Support/Storage.h"

#include "Support/GenericOps.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Type pool::getStorageType(Type element) {
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  if (auto integer = dyn_cast_or_null<IntegerType>(element))
    return IntegerType::get(integer.getContext(), integer.getWidth());
  return element;
}

TensorType pool::getStorageTensor(TensorType type) {
  return cast<TensorType>(type.clone(getStorageType(type.getElementType())));
}

bool pool::hasUnsignedStorage(Type element) {
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    return !quantized.isSigned();
  return element.isUnsignedInteger();
}

bool pool::canCastToStorage(Type element) {
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  return !quantized || (quantized.getStorageType() &&
                        quantized.getStorageType().isSignlessInteger());
}

Value pool::castSignedness(Emitter &b, Value scalar, Type type) {
  if (scalar.getType() == type)
    return scalar;
  return UnrealizedConversionCastOp::create(b, type, scalar).getResult(0);
}

/// A cast between whole tensors would not bufferize, so cast each element.
static Value castElements(Emitter &b, Value tensor, Type element) {
  if (getElementTypeOrSelf(tensor) == element)
    return tensor;
  return mapElements(b, tensor, element, [&](Value value) {
    return castSignedness(b, value, element);
  });
}

// A `quant.scast` is outermost both ways, where it cancels against the one that
// `strip-func-quant-types` puts at the edge of a function.

Value pool::castToStorage(Emitter &b, Value tensor, ArrayRef<int64_t> shape) {
  Type storage = getStorageType(getElementTypeOrSelf(tensor));
  if (isa<quant::QuantizedType>(getElementTypeOrSelf(tensor)))
    tensor = quant::StorageCastOp::create(
        b, getStorageTensor(cast<TensorType>(tensor.getType())), tensor);
  tensor =
      castTensor(b, tensor, cast<TensorType>(tensor.getType()).clone(shape));
  return castElements(b, tensor, storage);
}

Value pool::castFromStorage(Emitter &b, Value tensor, TensorType type) {
  if (!isa<quant::QuantizedType>(type.getElementType()))
    return castTensor(b, castElements(b, tensor, type.getElementType()), type);
  Value storage = castTensor(b, tensor, getStorageTensor(type));
  return quant::StorageCastOp::create(b, type, storage);
}

bool pool::isStorageCast(Operation *op) {
  if (isa<tensor::CastOp, quant::StorageCastOp>(op))
    return true;
  auto map = dyn_cast<linalg::GenericOp>(op);
  if (!map || op->getNumOperands() != 2 || op->getNumResults() != 1 ||
      !llvm::all_of(map.getIndexingMapsArray(),
                    std::mem_fn(&AffineMap::isIdentity)))
    return false;
  Block *body = map.getBody();
  Value from = body->getArgument(0), to = body->getTerminator()->getOperand(0);
  auto cast = to.getDefiningOp<UnrealizedConversionCastOp>();
  return cast && llvm::equal(cast.getInputs(), ValueRange(from)) &&
         isMemoryEffectFree(op) &&
         getStorageType(from.getType()) == getStorageType(to.getType());
}
