//===- Buffers.h - What the steps on buffers share --------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOLLVM_BUFFERS_H
#define TOSAPOOL_LIB_CONVERSION_TOLLVM_BUFFERS_H

#include "Support/Emitter.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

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

/// The dense buffer of `type` and `sizes` that starts where `base` does.
inline Value viewDense(Emitter &b, Value base, MemRefType type,
                       ArrayRef<Index> sizes) {
  SmallVector<OpFoldResult> strides;
  // The type has no static stride to the left of a dynamic size.
  for (auto [dim, stated] : llvm::enumerate(type.getStridesAndOffset().first))
    if (ShapedType::isDynamic(stated))
      strides.push_back(b.materialize(getProduct(sizes.drop_front(dim + 1))));
    else
      strides.push_back(b.getIndexAttr(stated));
  return memref::ReinterpretCastOp::create(b, type, base, b.getIndexAttr(0),
                                           b.getMixed(sizes), strides);
}

/// The attribute of an argument that is taken to overlap no other that has it.
constexpr StringLiteral kUnaliased = "pool.unaliased";

/// The bytes from one `element` of a buffer to the next, which for an `i48`
/// are 8.
inline int64_t getElementBytes(Type element) {
  DataLayout layout;
  return static_cast<int64_t>(
      llvm::alignTo(layout.getTypeSize(element).getFixedValue(),
                    layout.getTypePreferredAlignment(element)));
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOLLVM_BUFFERS_H
