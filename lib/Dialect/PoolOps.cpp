//===- PoolOps.cpp - Verification and shape reification -------------------===//

#include "Dialect/AxisGeometry.h"
#include "Dialect/Rules.h"
#include "Support/Emitter.h"
#include "TosaPool/Dialect/Pool.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Applies the rules for shapes, then `verifyElements` to the element type.
static LogicalResult
verifyPool(PoolOpInterface op,
           function_ref<LogicalResult(EmitErrorFn, Type)> verifyElements) {
  auto emitError = [&] { return op.emitOpError(); };
  RankedTensorType input = op.getInput().getType();
  RankedTensorType output = op.getOutput().getType();
  if (failed(verifyNoEncoding(emitError, input)) ||
      failed(verifyNoEncoding(emitError, op->getResultTypes())) ||
      failed(verifyShapes(emitError, op.getWindow(), op.getLayout(),
                          input.getShape(), output.getShape())))
    return failure();
  return verifyElements(emitError, input.getElementType());
}

LogicalResult MaxOp::verify() {
  return verifyPool(*this, [&](EmitErrorFn emitError, Type element) {
    return verifyMax(emitError, element, getIsUnsigned(), getIgnoreNan());
  });
}

LogicalResult MaxWithIndicesOp::verify() {
  return verifyPool(*this, [&](EmitErrorFn emitError, Type element) {
    return verifyMax(emitError, element, getIsUnsigned(), /*ignoresNaN=*/false);
  });
}

LogicalResult AvgOp::verify() {
  if (!getZeroPoints().empty()) {
    Type element = getInput().getType().getElementType();
    if (getTruncate() ||
        !llvm::equal(getZeroPoints().getTypes(), TypeRange{element, element}))
      return emitOpError("takes two zero points of the element type, and only "
                         "for a rounded integer average");
  }
  return verifyPool(*this, [&](EmitErrorFn emitError, Type element) {
    return verifyAvg(emitError, element, getProperties());
  });
}

LogicalResult LpOp::verify() {
  return verifyPool(*this, [&](EmitErrorFn emitError, Type element) {
    return verifyLp(emitError, element, getPAttr().getInt());
  });
}

static LogicalResult reifyPoolShapes(PoolOpInterface op, OpBuilder &builder,
                                     ReifiedRankedShapedTypeDims &shapes) {
  Emitter b(builder, op.getLoc());
  SmallVector<Index> input = b.getShape(op.getInput());
  SmallVector<Index> output = getOutputShape(
      op.getLayout(), input, layWindow(op.getWindow(), op.getLayout(), input));

  // The interface wants an attribute exactly where the type is static.
  SmallVector<OpFoldResult> shape;
  for (auto [size, stated] :
       llvm::zip_equal(output, op.getOutput().getType().getShape())) {
    if (ShapedType::isDynamic(stated))
      shape.push_back(b.materialize(size));
    else
      shape.push_back(b.getIndexAttr(stated));
  }
  shapes.assign(op->getNumResults(), shape);
  return success();
}

#include "TosaPool/Dialect/PoolInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "TosaPool/Dialect/PoolOps.cpp.inc"
