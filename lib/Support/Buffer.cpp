//===- Buffer.cpp - A tensor that is updated in place ---------------------===//

#include "Support/Buffer.h"
#include "Support/Tensors.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Value pool::readLanes(Emitter &b, Value tensor, Index offset, int64_t lanes) {
  Type element = getElementTypeOrSelf(tensor);
  // A vector would pack integers of 48 bits, which take 8 bytes each in memory.
  if (element.isInteger(48))
    return vector::FromElementsOp::create(
        b, VectorType::get(lanes, element),
        llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) -> Value {
          return tensor::ExtractOp::create(b, tensor,
                                           b.materialize(offset + lane));
        }));
  Value unusedPadding = b.constant(element, b.getZeroAttr(element));
  return vector::TransferReadOp::create(b, VectorType::get(lanes, element),
                                        tensor, b.materialize(offset),
                                        unusedPadding,
                                        /*inBounds=*/ArrayRef(true));
}

Value pool::allocateTensor(Emitter &b, Index size, Type element) {
  SmallVector<Value> sizes;
  if (!size.getConstant())
    sizes.push_back(b.materialize(size));
  return bufferization::AllocTensorOp::create(b, getTensorType(size, element),
                                              sizes);
}

Buffer::Buffer(Emitter &b, Value tensor, Index origin)
    : b(b), tensor(tensor), origin(origin) {
  b.buffers.push_back(&this->tensor);
}

Buffer::~Buffer() { llvm::erase(b.buffers, &tensor); }

Value Buffer::read(Index offset, int64_t lanes) const {
  return readLanes(b, tensor, offset - origin, lanes);
}

void Buffer::write(Index offset, Value elements) {
  Value position = b.materialize(offset - origin);
  if (isa<VectorType>(elements.getType()))
    tensor = vector::TransferWriteOp::create(b, elements, tensor, position,
                                             /*inBounds=*/ArrayRef(true))
                 .getResult();
  else
    tensor = tensor::InsertOp::create(b, elements, tensor, position);
}
