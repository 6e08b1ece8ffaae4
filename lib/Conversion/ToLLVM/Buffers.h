//===- Buffers.h - What the steps on buffers share --------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOLLVM_BUFFERS_H
#define TOSAPOOL_LIB_CONVERSION_TOLLVM_BUFFERS_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pool {

/// `buffer`, from before any ops that give its elements another shape but keep
/// their order.
inline Value skipReshapes(Value buffer) {
  while (isa_and_nonnull<memref::CastOp, memref::CollapseShapeOp,
                         memref::ExpandShapeOp, memref::ReshapeOp>(
      buffer.getDefiningOp()))
    buffer = buffer.getDefiningOp()->getOperand(0);
  return buffer;
}

/// The attribute in which a function of a bare-metal module keeps the bytes of
/// its kernels' scratch.
constexpr StringLiteral kScratchBytes = "pool.scratch_bytes";

inline int64_t countBytes(ShapedType type) {
  Type element = type.getElementType();
  return type.getNumElements() *
         (element.isIntOrFloat()
              ? llvm::divideCeilSigned(element.getIntOrFloatBitWidth(), 8)
              : 8);
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOLLVM_BUFFERS_H
