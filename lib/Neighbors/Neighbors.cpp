//===- Neighbors.cpp - What exporters put around a pool -------------------===//

#include "Neighbors/Neighbors.h"

#include "Analysis/Constants.h"
#include "Analysis/Evaluator.h"
#include "Support/ByName.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Whether `op` makes a tensor from one, each of known rank.
static bool isOnRankedTensors(Operation *op) {
  return op && op->getNumOperands() > 0 && op->getNumResults() > 0 &&
         isa<RankedTensorType>(op->getOperand(0).getType()) &&
         isa<RankedTensorType>(op->getResult(0).getType());
}

template <typename T>
static std::optional<T>
readEither(Operation *op, std::optional<T> (*readTosa)(Operation *),
           std::optional<T> (*readTensor)(Operation *)) {
  if (!isOnRankedTensors(op))
    return std::nullopt;
  std::optional<T> neighbor = readTosa(op);
  return neighbor ? neighbor : readTensor(op);
}

std::optional<Permutation> pool::readPermutation(Operation *op) {
  return readEither(op, tosa_neighbors::readPermutation,
                    tensor_neighbors::readPermutation);
}

std::optional<Trim> pool::readTrim(Operation *op) {
  return readEither(op, tosa_neighbors::readTrim, tensor_neighbors::readTrim);
}

std::optional<Scaling> pool::readScaling(Operation *op) {
  if (isOnRankedTensors(op) &&
      op->getName().getDialectNamespace() == "stablehlo")
    return stablehlo_neighbors::readScaling(op);
  return readEither(op, tosa_neighbors::readScaling,
                    tensor_neighbors::readScaling);
}

std::optional<AxisReduction> pool::readAxisReduction(Operation *op) {
  return readEither(op, tosa_neighbors::readAxisReduction,
                    tensor_neighbors::readAxisReduction);
}

std::optional<unsigned> pool::readConcatAxis(Operation *op) {
  return readEither(op, tosa_neighbors::readConcatAxis,
                    tensor_neighbors::readConcatAxis);
}

/// A concat of one tensor with others that are all one constant.
static std::optional<Border> readConcat(Operation *op, unsigned axis) {
  int64_t rank = cast<RankedTensorType>(op->getResult(0).getType()).getRank();
  Border border = {nullptr, SmallVector<int64_t>(rank),
                   SmallVector<int64_t>(rank), nullptr};
  for (Value part : op->getOperands()) {
    auto type = dyn_cast<RankedTensorType>(part.getType());
    TypedAttr constant = getUniformConstant(part);
    if (type && !constant && !border.source) {
      border.source = part;
      continue;
    }
    if (!type || !constant || type.isDynamicDim(axis) ||
        (border.value && getUniformConstant(border.value) != constant))
      return std::nullopt;
    (border.source ? border.after : border.before)[axis] +=
        type.getDimSize(axis);
    border.value = part;
  }
  return border.source && border.value ? std::optional(border) : std::nullopt;
}

std::optional<Border> pool::readBorder(Operation *op) {
  if (std::optional<unsigned> axis = readConcatAxis(op))
    return readConcat(op, *axis);
  return readEither(op, tosa_neighbors::readPad, tensor_neighbors::readPad);
}

static bool isReshape(Operation *op) {
  return isOnRankedTensors(op) &&
         (tosa_neighbors::isReshape(op) || tensor_neighbors::isReshape(op));
}

std::optional<Split> pool::readSplit(Operation *op) {
  if (auto expand = dyn_cast_or_null<tensor::ExpandShapeOp>(op))
    return Split{expand.getSrc(),
                 llvm::to_vector(expand.getReassociationIndices())};
  std::optional<SmallVector<ReassociationIndices>> groups;
  if (isReshape(op))
    groups = getReassociationIndicesForCollapse(
        getStatedShape(op->getResult(0)), getStatedShape(op->getOperand(0)));
  return groups ? std::optional(Split{op->getOperand(0), *groups})
                : std::nullopt;
}

Value pool::readUnitReshape(Operation *op) {
  bool isStablehlo = hasName(op, "stablehlo.reshape") &&
                     isOnRankedTensors(op) &&
                     getElementTypeOrSelf(op->getOperand(0)) ==
                         getElementTypeOrSelf(op->getResult(0));
  return (isStablehlo || isReshape(op)) &&
                 differInUnitDims(getStatedShape(op->getOperand(0)),
                                  getStatedShape(op->getResult(0)))
             ? op->getOperand(0)
             : nullptr;
}

Value pool::readCast(Operation *op) {
  return isOnRankedTensors(op) && isStorageCast(op) ? op->getOperand(0)
                                                    : nullptr;
}

Value pool::stripCasts(Value value) {
  // In a graph region, casts can form a cycle. A front end makes two at most.
  for (unsigned step = 0; step < 4; ++step)
    if (Value source = readCast(value.getDefiningOp()))
      value = source;
  return value;
}

Value pool::readView(Operation *op) {
  Value source = readCast(op);
  return source ? source : readUnitReshape(op);
}

Value pool::stripViews(Value value) {
  for (unsigned step = 0; step < 4; ++step)
    if (Value source = readUnitReshape(stripCasts(value).getDefiningOp()))
      value = source;
  return stripCasts(value);
}

/// Whether `value` is the scalar `zeroPoint`, or the tensor that it came from.
static bool isZeroPoint(Value value, Value zeroPoint) {
  auto constant = dyn_cast_or_null<IntegerAttr>(getUniformConstant(value));
  auto known = dyn_cast_or_null<IntegerAttr>(getUniformConstant(zeroPoint));
  if (constant && known)
    return constant.getValue().getSExtValue() ==
           known.getValue().getSExtValue();
  auto extract = zeroPoint.getDefiningOp<tensor::ExtractOp>();
  return value == zeroPoint || (extract && extract.getTensor() == value);
}

bool pool::isNeutral(const PoolSpec &spec, Value value) {
  if (const auto *average = spec.getIf<AverageOptions>();
      average && !average->zeroPoints.empty())
    return !spec.before && isZeroPoint(value, average->zeroPoints.front());

  TypedAttr constant = getUniformConstant(value);
  if (constant && spec.before)
    constant = spec.before.inputs.empty() &&
                       constant.getType() ==
                           spec.before.getBody().getArgument(0).getType()
                   ? Evaluator(spec.before)(constant)
                   : nullptr;
  // Padding would move the indices, and could win a tie.
  if (!constant || spec.getIf<ArgMaxOptions>())
    return false;
  const auto *max = spec.getIf<MaxOptions>();
  if (!max || max->isUnsigned)
    return isZero(constant);
  if (auto integer = dyn_cast<IntegerAttr>(constant))
    return integer.getValue().isMinSignedValue();
  return max->ignoresNaN ? cast<FloatAttr>(constant).getValue().isNaN()
                         : constant == getMaxIdentity(constant.getType());
}
