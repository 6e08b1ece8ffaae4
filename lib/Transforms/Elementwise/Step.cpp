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
             tosa::RescaleOp, tosa::TableOp>(op);
}

bool pool::mayBeElementwise(Operation *op) {
  if (!op || op->getNumResults() != 1 ||
      !isa<RankedTensorType>(op->getResult(0).getType()) ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
    return false;
  auto map = dyn_cast<linalg::LinalgOp>(op);
  if (!map)
    return readView(op) || isTosaElementwise(op);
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

static FailureOr<Step> readLinalg(Reason &why, linalg::LinalgOp op) {
  Step step = {op, op.getBlock(), {}};
  for (Operation &inner : step.body->without_terminator())
    if (!ScalarMap::canHold(&inner))
      return why.unsupported()
             << "it needs '" << inner.getName()
             << "' for each element, and only arithmetic that cannot trap, "
                "on signless integers and floats, is fused";
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    if (!op.payloadUsesValueFromOperand(operand))
      continue;
    std::optional<StepOperand> read = readOperand(op, *operand);
    if (!read)
      return why.unsupported()
             << "its operand of the type " << operand->get().getType()
             << " is broadcast along some axes or permuted; only a scalar, a "
                "value for "
                "each channel or a tensor of the result's shape is fused";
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
  Reason unused;
  if (!map)
    return false;
  FailureOr<Step> step = readLinalg(unused, map);
  return succeeded(step) &&
         llvm::none_of(step->operands, [](const StepOperand &operand) {
           return operand.kind == Kind::Whole;
         });
}

static FailureOr<Step> readTosa(Reason &why, Operation *op, Scratch &scratch) {
  if (isa<tosa::TableOp>(op)) {
    FailureOr<ScalarMap> table = readTosaTable(why, op);
    if (failed(table))
      return failure();
    Block &body = table->getBody();
    return Step{op,
                &body,
                {{op->getOperand(0), body.getArgument(0), Kind::Whole}},
                *table};
  }
  DenseMap<Value, Value> originals;
  FailureOr<Operation *> lowered = lowerTosaCopy(why, op, scratch, originals);
  if (failed(lowered))
    return failure();
  FailureOr<Step> step = readLinalg(why, cast<linalg::LinalgOp>(*lowered));
  if (failed(step))
    return failure();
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
        return why.unsupported() << kMayBroadcast;
    } else if (auto constant =
                   operand.value.getDefiningOp<arith::ConstantOp>()) {
      operand.value = scratch.getEmitter().constant(constant.getType(),
                                                    constant.getValue());
    } else {
      return why.unsupported()
             << "its parameters are computed at run time; make them constants";
    }
  }
  return step;
}

FailureOr<Step> pool::readStep(Reason &why, Operation *op, Scratch &scratch) {
  if (!mayBeElementwise(op))
    return why.unsupported() << "it is not elementwise";
  if (Value source = readView(op))
    return Step{op, nullptr, {{source, nullptr, Kind::Whole}}};
  return isTosaElementwise(op) ? readTosa(why, op, scratch)
                               : readLinalg(why, cast<linalg::LinalgOp>(op));
}
