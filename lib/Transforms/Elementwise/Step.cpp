//===- Step.cpp - One elementwise op, in any spelling ---------------------===//

#include "Transforms/Elementwise/Step.h"
#include "Analysis/Constants.h"
#include "Neighbors/Neighbors.h"
#include "Support/Storage.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pool;

using Kind = StepOperand::Kind;

static bool isTosaElementwise(Operation *op) {
  return op->hasTrait<OpTrait::tosa::TosaElementwiseOperator>() ||
         isa<tosa::CastOp, tosa::ClampOp, tosa::MulOp, tosa::NegateOp,
             tosa::RescaleOp>(op);
}

bool pool::mayBeElementwise(Operation *op) {
  if (!op || op->getNumResults() != 1 ||
      !isa<RankedTensorType>(op->getResult(0).getType()) ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
    return false;
  auto map = dyn_cast<linalg::LinalgOp>(op);
  if (!map)
    return readCast(op) || isTosaElementwise(op);
  std::optional<Permutation> copy = readPermutation(op);
  return map.hasPureTensorSemantics() && map.getNumReductionLoops() == 0 &&
         map.getIndexingMapsArray().back().isIdentity() &&
         (!copy || llvm::is_sorted(copy->order));
}

/// How `op` indexes `operand`, if a map can too.
static std::optional<StepOperand> readOperand(linalg::LinalgOp op,
                                              OpOperand &operand) {
  StepOperand read = {operand.get(), op.getMatchingBlockArgument(&operand)};
  AffineMap map = op.getMatchingIndexingMap(&operand);
  if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return std::nullopt;
  ArrayRef<int64_t> result = op.getShape(op.getDpsInitOperand(0)),
                    shape = op.getShape(&operand);
  bool isWhole = shape.size() == result.size();
  SmallVector<unsigned> loops;
  for (auto [dim, index, size] : llvm::enumerate(map.getResults(), shape)) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    if (!loop && size != 1)
      return std::nullopt;
    if (size != 1)
      loops.push_back(loop.getPosition());
    isWhole =
        isWhole && (size == 1 ? result[dim] == 1 : loop.getPosition() == dim);
  }
  if (getUniformConstant(read.value) || (loops.empty() && !isWhole))
    return read;
  if (!isWhole && loops.size() > 1)
    return std::nullopt;
  read.kind = isWhole ? Kind::Whole : Kind::Along;
  read.dim = isWhole ? 0 : loops.front();
  return read;
}

static std::optional<Step> readLinalg(linalg::LinalgOp op) {
  Step step = {op, op.getBlock(), {}};
  for (Operation &inner : step.body->without_terminator())
    if (!ScalarMap::canHold(&inner))
      return std::nullopt;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    if (!op.payloadUsesValueFromOperand(operand))
      continue;
    std::optional<StepOperand> read = readOperand(op, *operand);
    if (!read)
      return std::nullopt;
    step.operands.push_back(*read);
  }
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  for (Value value : captured)
    step.operands.push_back({value, value});
  return step;
}

bool pool::isBroadcast(Operation *op) {
  auto map = mayBeElementwise(op) ? dyn_cast<linalg::LinalgOp>(op) : nullptr;
  std::optional<Step> step = map ? readLinalg(map) : std::nullopt;
  return step && llvm::none_of(step->operands, [](const StepOperand &operand) {
           return operand.kind == Kind::Whole;
         });
}

static std::optional<Step> readTosa(Operation *op, Scratch &scratch) {
  DenseMap<Value, Value> originals;
  Operation *lowered = lowerTosaCopy(op, scratch, originals);
  std::optional<Step> step = mayBeElementwise(lowered)
                                 ? readLinalg(cast<linalg::LinalgOp>(lowered))
                                 : std::nullopt;
  if (!step)
    return std::nullopt;
  step->op = op;
  for (StepOperand &operand : step->operands) {
    while (isa_and_nonnull<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
        operand.value.getDefiningOp()))
      operand.value = operand.value.getDefiningOp()->getOperand(0);
    if (Value original = originals.lookup(operand.value)) {
      operand.value = original;
      // A dynamic size might turn out to be 1, and be broadcast.
      if (operand.kind == Kind::Along &&
          !cast<ShapedType>(original.getType()).hasStaticShape())
        return std::nullopt;
    } else if (auto constant =
                   operand.value.getDefiningOp<arith::ConstantOp>()) {
      operand.value = scratch.getEmitter().constant(constant.getType(),
                                                    constant.getValue());
    } else {
      return std::nullopt;
    }
  }
  return step;
}

std::optional<Step> pool::readStep(Operation *op, Scratch &scratch) {
  if (!mayBeElementwise(op))
    return std::nullopt;
  if (Value source = readCast(op))
    return Step{op, nullptr, {{source, nullptr, Kind::Whole}}};
  return isTosaElementwise(op) ? readTosa(op, scratch)
                               : readLinalg(cast<linalg::LinalgOp>(op));
}
