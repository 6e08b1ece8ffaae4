//===- Constants.cpp - Reading constant scalars and tensors ---------------===//

#include "Analysis/Constants.h"
#include "Support/ByName.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Null if `attribute` holds no elements that can be read.
static DenseElementsAttr getElements(Attribute attribute) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(attribute);
  if (!resource)
    return dyn_cast<DenseElementsAttr>(attribute);
  // A resource that was elided has no data.
  ShapedType type = resource.getType();
  if (!type.getElementType().isIntOrFloat() ||
      static_cast<int64_t>(resource.getData().size()) * 8 !=
          type.getNumElements() * type.getElementTypeBitWidth())
    return nullptr;
  return DenseElementsAttr::getFromRawBuffer(type, resource.getData());
}

/// The attribute of the constant op that gives `value`, or null.
static Attribute findConstant(Value value) {
  Attribute attribute;
  Operation *op = value.getDefiningOp();
  if (!hasName(op, "stablehlo.constant"))
    return matchPattern(value, m_Constant(&attribute)) ? attribute : nullptr;
  auto stated = dyn_cast_or_null<TypedAttr>(findAttribute(op, "value"));
  return stated && stated.getType() == value.getType() ? stated : nullptr;
}

/// `value`, from before the few ops with which JAX spreads a scalar.
static Value skipStablehloCopies(Value value) {
  for (unsigned step = 0; step < 4; ++step)
    if (Operation *op = value.getDefiningOp();
        (hasName(op, "stablehlo.broadcast_in_dim") ||
         hasName(op, "stablehlo.convert") ||
         hasName(op, "stablehlo.dynamic_broadcast_in_dim")) &&
        op->getNumOperands() > 0 &&
        getElementTypeOrSelf(op->getOperand(0)) == getElementTypeOrSelf(value))
      value = op->getOperand(0);
  return value;
}

TypedAttr pool::getUniformConstant(Value value) {
  if (auto fill = value.getDefiningOp<linalg::FillOp>()) {
    // A fill may convert its value.
    Type element = cast<ShapedType>(value.getType()).getElementType();
    return fill.value().getType() == element ? getUniformConstant(fill.value())
                                             : nullptr;
  }
  // A fill that was generalized.
  if (auto fill = value.getDefiningOp<linalg::GenericOp>();
      fill && fill->getNumResults() == 1 && fill.getNumReductionLoops() == 0 &&
      fill.getIndexingMapsArray().back().isPermutation()) {
    Value yielded = fill.getBody()->getTerminator()->getOperand(0);
    auto argument = dyn_cast<BlockArgument>(yielded);
    if (argument && argument.getOwner() == fill.getBody())
      yielded = fill->getOperand(argument.getArgNumber());
    // Going on through a tensor could follow a long chain of copies.
    return yielded.getDefiningOp<linalg::GenericOp>()
               ? nullptr
               : getUniformConstant(yielded);
  }
  if (auto splat = value.getDefiningOp<tensor::SplatOp>())
    return getUniformConstant(splat.getInput());

  Attribute attribute = findConstant(skipStablehloCopies(value));
  if (!attribute)
    return nullptr;
  if (DenseElementsAttr elements = getElements(attribute);
      elements && elements.isSplat() &&
      elements.getElementType().isIntOrFloat())
    attribute = elements.getSplatValue<Attribute>();
  return isa<IntegerAttr, FloatAttr>(attribute) ? cast<TypedAttr>(attribute)
                                                : nullptr;
}

bool pool::isZero(TypedAttr scalar) {
  return scalar && (matchPattern(scalar, m_Zero()) ||
                    matchPattern(scalar, m_AnyZeroFloat()));
}

DenseElementsAttr pool::getConstantElements(Value value) {
  Attribute attribute = findConstant(value);
  return attribute ? getElements(attribute) : nullptr;
}

std::optional<SmallVector<int64_t>> pool::getConstantIntegers(Value value) {
  auto elements =
      dyn_cast_or_null<DenseIntElementsAttr>(getConstantElements(value));
  if (!elements)
    return std::nullopt;
  return llvm::map_to_vector(
      elements, [](const APInt &element) { return element.getSExtValue(); });
}

TypedAttr pool::getMaxIdentity(Type type, bool isUnsigned) {
  auto floatType = dyn_cast<FloatType>(type);
  if (!floatType)
    return IntegerAttr::get(
        type, isUnsigned ? 0 : llvm::minIntN(type.getIntOrFloatBitWidth()));
  const llvm::fltSemantics &semantics = floatType.getFloatSemantics();
  return FloatAttr::get(
      type, APFloat::semanticsHasInf(semantics)
                ? APFloat::getInf(semantics, /*Negative=*/true)
                : APFloat::getLargest(semantics, /*Negative=*/true));
}
