//===- Canonicalize.cpp - Simpler ways to say a pool ----------------------===//
//
// No rewrite here makes an op that the verifier rejects. What would be an error
// once it is static stays dynamic, and so stays a run-time check.
//
//===----------------------------------------------------------------------===//

#include "Dialect/Canonicalize.h"

#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Support/ByName.h"
#include "Support/Casts.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pool;

bool pool::simplifyWindow(PoolSpec &spec, ArrayRef<Index> shape) {
  if (spec.window.padding != Padding::Explicit)
    return false;
  bool mayHaveChanged = false;
  for (auto [axis, size] :
       llvm::zip_equal(spec.window.axes, getSpatial(spec.layout, shape))) {
    std::optional<int64_t> outputs = axis.outputs.getConstant();
    if (outputs && *outputs > 1 && size.getConstant())
      axis = findRegularAxis(*size.getConstant(), *outputs).value_or(axis);
    else if (axis.kernel && !size.getConstant() &&
             (*axis.kernel - size).is(0) && axis.dilation.is(1) &&
             !axis.isPadded() &&
             (axis.stride.getConstant() || (axis.stride - size).is(0)))
      axis = MixedAxis();
    else
      continue;
    mayHaveChanged = true;
  }
  return mayHaveChanged;
}

/// Makes a sum of a float average that divides by 1.
static void simplifyDivisor(PoolSpec &spec, Type inputElement) {
  Type element = spec.getReducedType(inputElement);
  const auto *average = spec.getIf<AverageOptions>();
  if (average && average->divisor && average->divisor->is(1) &&
      isa<FloatType>(element) &&
      getWideFloatType(average->accumulator) == getWideFloatType(element))
    spec.options = SumOptions{element};
}

/// Whether `op` gives back its input, and has no size to check.
static bool isIdentity(PoolOpInterface op, const PoolSpec &spec) {
  RankedTensorType input = op.getInput().getType();
  const auto *average = spec.getIf<AverageOptions>();
  const auto *sum = spec.getIf<SumOptions>();
  bool keepsValues =
      spec.getIf<MaxOptions>() ||
      (average && !average->divisor && llvm::all_equal(average->zeroPoints)) ||
      (sum && sum->accumulator == input.getElementType());
  if (!keepsValues)
    return false;
  if (spec.before || spec.after || !spec.destinations.empty() ||
      !tensor::preservesStaticInformation(op.getOutput().getType(), input))
    return false;
  return llvm::all_of(
      PoolGeometry(spec.layout, spec.window, getShape(input.getShape())).axes,
      std::mem_fn(&AxisGeometry::isCopy));
}

/// The input of `op`, from before a cast that hides some of its sizes.
static TypedValue<RankedTensorType> getMostStaticInput(PoolOpInterface op) {
  auto hiding = op.getInput().getDefiningOp<tensor::CastOp>();
  if (!tensor::canFoldIntoConsumerOp(hiding))
    return op.getInput();
  return cast<TypedValue<RankedTensorType>>(hiding.getSource());
}

/// The shape of `input`, in which a size that `op` takes as a value is that.
static SmallVector<Index> getShapeAsSeenBy(PoolOpInterface op,
                                           TypedValue<RankedTensorType> input) {
  SmallVector<Index> shape = getShape(input.getType().getShape());
  for (Value operand : op->getOperands())
    if (auto size = operand.getDefiningOp<tensor::DimOp>();
        size && size.getSource() == input)
      for (auto [dim, known] : llvm::enumerate(shape))
        if (!known.getConstant() && size.getConstantIndex() == dim)
          known = Index(nullptr, operand);
  return shape;
}

LogicalResult pool::canonicalizePool(PoolOpInterface op,
                                     PatternRewriter &rewriter) {
  TypedValue<RankedTensorType> input = getMostStaticInput(op);
  SmallVector<Index> inputShape = getShapeAsSeenBy(op, input);
  auto readSimplified = [&](Emitter *b) {
    PoolSpec spec = PoolSpec::read(op, b);
    if (op->getNumResults() == 2 && op->getResult(1).use_empty())
      spec.dropIndices();
    if (Reason why; succeeded(verifyWindow(why, spec.window)))
      simplifyWindow(spec, inputShape);
    simplifyDivisor(spec, input.getType().getElementType());
    return spec;
  };

  PoolSpec spec = readSimplified(nullptr);
  Reason why;
  FailureOr<SmallVector<Index>> shape =
      verifyPool(why, spec, input.getType(),
                 getShape(op.getOutput().getType().getShape()));
  if (failed(shape))
    return why.decline(rewriter, op);
  if (hasRunTimePadRule(op.getWindow()) &&
      failed(verifyPadsBelowKernel(why, spec.window)))
    return why.decline(rewriter, op);

  bool copiesInput = isIdentity(op, spec);
  bool hasNewConstantDivisor = spec.getDivisor() &&
                               spec.getDivisor()->getConstant() &&
                               !findAttribute(op, "divisor");
  bool hasSameTypes =
      !spec.destinations.empty() ||
      llvm::equal(spec.getResultTypes(*shape, input.getType().getElementType()),
                  op->getResultTypes());
  if (!copiesInput && !hasNewConstantDivisor && input == op.getInput() &&
      spec.options.index() == PoolSpec::read(op).options.index() &&
      spec.window.getAttribute(op.getContext()) == op.getWindow() &&
      hasSameTypes)
    return rewriter.notifyMatchFailure(op, "it is canonical");

  Emitter b(rewriter, op.getLoc());
  SmallVector<Value> results = {input};
  if (!copiesInput)
    results = readSimplified(&b).create(b, input, *shape)->getResults();
  for (auto [result, old] : llvm::zip(results, op->getResults())) {
    // A cast that is also measured would hide that the result has one reader.
    redirectSizes(rewriter, old, result);
    result = castTensor(b, result, old.getType());
  }
  results.resize(op->getNumResults());
  b.replace(rewriter, op, results);
  return success();
}
