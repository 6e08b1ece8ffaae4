//===- Evaluator.cpp - A map, on constants --------------------------------===//

#include "Transforms/Elementwise/Evaluator.h"
#include "Readers/Constants.h"
#include "mlir/Dialect/Math/IR/Math.h"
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
