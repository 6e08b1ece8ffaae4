//===- Expression.cpp - Elementwise ops that make one value ---------------===//

#include "Transforms/Elementwise/Expression.h"
#include "Analysis/Constants.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Motion.h"
#include "Analysis/SizeProver.h"
#include "Neighbors/Neighbors.h"
#include "Support/Explain.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pool;

using Kind = StepOperand::Kind;

static bool isWhole(const StepOperand &operand) {
  return operand.kind == Kind::Whole;
}

bool Expression::owns(Value leaf) const {
  return llvm::all_of(getReaders(leaf), [&](Operation *user) {
    return (leaf == root && (!reader || user == reader)) ||
           llvm::any_of(steps,
                        [&](const Step &step) { return step.op == user; });
  });
}

SmallVector<Value> Expression::getLeaves() const {
  Block *block = Value(root).getParentBlock();
  auto isHere = [&](Value leaf) {
    return leaf.getDefiningOp() && leaf.getParentBlock() == block;
  };
  SmallVector<Value> sorted = llvm::filter_to_vector(leaves, isHere);
  llvm::sort(sorted, [](Value lhs, Value rhs) {
    return rhs.getDefiningOp()->isBeforeInBlock(lhs.getDefiningOp());
  });
  llvm::copy_if(leaves, std::back_inserter(sorted), std::not_fn(isHere));
  return sorted;
}

LogicalResult Expression::expand(Reason &why, Value leaf) {
  Operation *op = leaf.getDefiningOp();
  FailureOr<Step> step = readStep(why, op, scratch);
  if (failed(step))
    return failure();
  Operation *place = reader ? reader : root.getDefiningOp();
  if (op->getBlock() != place->getBlock())
    return why.unsupported() << "it is in another block than the pool";
  // A broadcast costs nothing to do again.
  if (!owns(leaf) && !isBroadcast(op))
    return why.unsupported() << "another op reads its result too";
  if (!canDelayReads(op, place))
    return why.unsupported() << kWriteBetween;
  llvm::erase(leaves, leaf);
  for (const StepOperand &operand : step->operands)
    if (isWhole(operand) && !llvm::is_contained(leaves, operand.value))
      leaves.push_back(operand.value);
  steps.push_back(*step);
  return success();
}

SmallVector<Value> Expression::getResults() const {
  SmallVector<Value> results;
  for (const Step &step : steps)
    if (!isBroadcast(step.op))
      results.push_back(step.op->getResult(0));
  return results;
}

SmallVector<Operation *> Expression::getWork() const {
  SmallVector<Operation *> work;
  for (const Step &step : llvm::reverse(steps))
    if (step.body)
      work.push_back(step.op);
  return work;
}

bool Expression::reshapes() const {
  return llvm::any_of(
      steps, [](const Step &step) { return readUnitReshape(step.op); });
}

/// `operand` as an input of a map: a scalar, a tensor of rank 1, or one of its
/// own shape. Null if a map cannot read it.
static Value createInput(Scratch &scratch, const StepOperand &operand) {
  Emitter &b = scratch.getEmitter();
  Value value = operand.value;
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!getStorageType(getElementTypeOrSelf(value)).isIntOrFloat() ||
      !canCastToStorage(getElementTypeOrSelf(value)))
    return nullptr;
  if (!type)
    return value.getType().isSignlessIntOrFloat() ? value : nullptr;
  if (operand.kind == Kind::Along) {
    // Exporters reshape a vector to broadcast it.
    while (Value source = readUnitReshape(value.getDefiningOp()))
      value = source;
    DenseElementsAttr constant = foldVector(value, scratch.checked);
    if (constant && type.getElementType().isSignlessIntOrFloat())
      return b.constant(constant.getType().clone(constant.getNumElements()),
                        constant.reshape(constant.getType().clone(
                            constant.getNumElements())));
  }
  ArrayRef<int64_t> shape = cast<ShapedType>(value.getType()).getShape();
  value = castToStorage(b, value, shape);
  if (operand.kind == Kind::Uniform)
    return tensor::ExtractOp::create(
        b, value, b.materialize(SmallVector<Index>(shape.size())));
  return isWhole(operand) ? value : mergeDims(b, value, 0, shape.size());
}

/// TOSA broadcasts a dynamic size that turns out to be 1.
static bool mayBroadcast(Value leaf, Value other, bool isReshaped) {
  SizeProver prover(leaf.getLoc());
  Emitter &b = prover.getEmitter();
  SmallVector<Index> shape = getShape(b, other);
  if (isReshaped)
    shape =
        alignDims<Index>(shape, getStatedShape(other), getStatedShape(leaf), 1);
  return !llvm::equal(getShape(b, leaf), shape, [&](Index lhs, Index rhs) {
    return prover.proves(lhs.equals(rhs));
  });
}

FailureOr<ScalarMap> Expression::getMap(Reason &why, Value leaf,
                                        ArrayRef<int64_t> shape,
                                        unsigned channelDim) const {
  bool hasTosa = llvm::any_of(steps, [](const Step &step) {
    return step.op->getName().getDialectNamespace() == "tosa";
  });
  // Across a reshape, a dimension is known by its place among those that are
  // not 1.
  bool isReshaped = reshapes();
  SmallVector<bool> isChannel = llvm::map_to_vector(
      llvm::seq(shape.size()), [&](size_t dim) { return dim == channelDim; });
  auto isAlongChannels = [&](const Step &step, unsigned dim) {
    return isReshaped ? alignDims<bool>(isChannel, shape,
                                        getStatedShape(step.op->getResult(0)),
                                        false)[dim]
                      : isChannel[dim];
  };
  SmallVector<Value> sources, inputs;
  for (const Step &step : steps)
    for (const StepOperand &operand : step.operands) {
      if (isReshaped &&
          (!differInUnitDims(getStatedShape(step.op->getResult(0)), shape) ||
           (isWhole(operand) &&
            !differInUnitDims(getStatedShape(operand.value), shape))))
        return why.unsupported()
               << "the types around a reshape differ in which sizes they state";
      bool isInner =
          isWhole(operand) &&
          (operand.value == leaf || !llvm::is_contained(leaves, operand.value));
      if (isInner || getUniformConstant(operand.value))
        continue;
      if (operand.kind == Kind::Along && !isAlongChannels(step, operand.dim))
        return why.unsupported()
               << "an operand varies along an axis that is not the channels";
      if (isWhole(operand) && hasTosa &&
          mayBroadcast(leaf, operand.value, isReshaped))
        return why.unsupported() << kMayBroadcast;
      sources.push_back(operand.value);
      inputs.push_back(createInput(scratch, operand));
      if (!inputs.back())
        return why.unsupported()
               << "an operand has the type " << operand.value.getType();
      if (isWhole(operand) && isReshaped)
        inputs.back() = reshapeAs(scratch.getEmitter(), inputs.back(), shape);
    }

  SmallVector<const Step *> ordered =
      llvm::to_vector(llvm::make_pointer_range(steps));
  llvm::sort(ordered, [](const Step *lhs, const Step *rhs) {
    return lhs->op->isBeforeInBlock(rhs->op);
  });
  return ScalarMap::build(
      root.getLoc(), getStorageType(getElementTypeOrSelf(leaf)), inputs,
      [&](Emitter &b, Value element, ValueRange scalars) {
        IRMapping values;
        values.map(sources, scalars);
        values.map(leaf, element);
        auto read = [&](const StepOperand &operand) {
          if (values.contains(operand.value))
            return values.lookup(operand.value);
          TypedAttr constant = getUniformConstant(operand.value);
          Type type = getStorageType(constant.getType());
          auto integer = dyn_cast<IntegerAttr>(constant);
          return b.constant(type,
                            integer ? IntegerAttr::get(type, integer.getValue())
                                    : constant);
        };
        for (const Step *step : ordered) {
          if (!step->body) {
            values.map(step->op->getResult(0), read(step->operands.front()));
            continue;
          }
          IRMapping copies;
          for (const StepOperand &operand : step->operands)
            copies.map(operand.scalar, read(operand));
          for (Operation &op : step->body->without_terminator())
            b.clone(op, copies);
          values.map(step->op->getResult(0),
                     copies.lookup(step->body->back().getOperand(0)));
        }
        return values.lookup(root);
      });
}
