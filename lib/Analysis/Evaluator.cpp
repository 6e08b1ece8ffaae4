//===- Evaluator.cpp - A map, on constants --------------------------------===//

#include "Analysis/Evaluator.h"
#include "Analysis/Constants.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/OwningOpRef.h"
#include <cmath>

using namespace mlir;
using namespace mlir::pool;

Evaluator::Evaluator(const ScalarMap &original) : map(original.clone()) {
  for (Value input : map.inputs)
    constants.push_back(getReach(input) == Reach::Channel
                            ? getConstantElements(input)
                            : nullptr);
}

bool Evaluator::hasConstantInputs() const {
  return !llvm::is_contained(constants, nullptr);
}

int64_t Evaluator::countChannels() const {
  int64_t channels = Bounds().high;
  for (DenseElementsAttr constant : constants)
    if (constant)
      channels = std::min(channels, constant.getNumElements());
  return channels == Bounds().high ? 1 : channels;
}

/// The ops of a batch norm that MLIR does not fold, as they round.
static TypedAttr round(Operation *op, FloatAttr operand) {
  Type type = op->getResult(0).getType();
  if (auto truncation = dyn_cast<arith::TruncFOp>(op);
      truncation && !truncation.getRoundingmode())
    return FloatAttr::get(type, operand.getValueAsDouble());
  if (isa<math::RsqrtOp>(op) && type.isF32())
    return FloatAttr::get(type,
                          1 / std::sqrt(operand.getValue().convertToFloat()));
  return nullptr;
}

static TypedAttr fold(Operation *op, const Evaluator::Values &values) {
  SmallVector<Attribute> operands =
      llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Attribute {
        return values.lookup(operand);
      });
  if (op->getNumResults() != 1 || llvm::is_contained(operands, nullptr))
    return nullptr;
  SmallVector<OpFoldResult> results;
  if (failed(op->fold(operands, results)))
    return isa<FloatAttr>(operands.front())
               ? round(op, cast<FloatAttr>(operands.front()))
               : nullptr;
  if (results.empty())
    return fold(op, values);
  if (auto value = dyn_cast<Value>(results.front()))
    return values.lookup(value);
  auto constant = cast<Attribute>(results.front());
  return isa<IntegerAttr, FloatAttr>(constant) ? cast<TypedAttr>(constant)
                                               : nullptr;
}

Evaluator::Values Evaluator::run(TypedAttr element, int64_t channel) {
  Block &body = map.getBody();
  Values values;
  values[body.getArgument(0)] = element;
  for (auto [argument, constant] :
       llvm::zip_equal(body.getArguments().drop_front(), constants))
    if (constant)
      values[argument] =
          cast<TypedAttr>(constant.getValues<Attribute>()[channel]);
  for (Operation &op : body.without_terminator())
    values.try_emplace(op.getResult(0), fold(&op, values));
  return values;
}

/// Runs `body` on the `values` of its arguments, and gives its result or null.
static TypedAttr runBody(Block &body, Evaluator::Values values) {
  for (Operation &op : body) {
    for (Value operand : op.getOperands())
      if (!values.contains(operand))
        values[operand] = getUniformConstant(operand);
    if (ScalarMap::canHold(&op))
      values.try_emplace(op.getResult(0), fold(&op, values));
    else if (auto assertion = dyn_cast<cf::AssertOp>(op);
             assertion ? values.lookup(assertion.getArg()) !=
                             BoolAttr::get(op.getContext(), true)
                       : &op != &body.back())
      return nullptr;
  }
  return values.lookup(body.back().getOperand(0));
}

DenseElementsAttr pool::foldVector(
    Value vector,
    SmallVectorImpl<std::pair<Operation *, DenseElementsAttr>> &checked,
    unsigned depth) {
  auto op = vector.getDefiningOp<linalg::GenericOp>();
  auto type = cast<ShapedType>(vector.getType());
  if (!op || depth == 0 || op->getNumResults() != 1 || !type.hasStaticShape() ||
      type.getRank() != 1 || !type.getElementType().isIntOrFloat() ||
      !llvm::all_of(op.getIndexingMapsArray(),
                    std::mem_fn(&AffineMap::isIdentity)))
    return getConstantElements(vector);
  SmallVector<DenseElementsAttr> inputs =
      llvm::map_to_vector(op.getInputs(), [&](Value input) {
        return foldVector(input, checked, depth - 1);
      });
  if (llvm::is_contained(inputs, nullptr))
    return nullptr;

  OwningOpRef<linalg::GenericOp> copy = op.clone();
  SmallVector<Attribute> results;
  for (int64_t index : llvm::seq(type.getNumElements())) {
    Evaluator::Values values;
    for (auto [argument, input] :
         llvm::zip(copy->getBody()->getArguments(), inputs))
      values[argument] =
          dyn_cast<TypedAttr>(input.getValues<Attribute>()[index]);
    if (!results.emplace_back(runBody(*copy->getBody(), values)))
      return nullptr;
  }
  auto elements = DenseElementsAttr::get(type, results);
  if (!isMemoryEffectFree(op))
    checked.emplace_back(op, elements);
  return elements;
}
