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
#include "mlir/IR/TypeUtilities.h"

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

/// `value`, from before a cast that hides some of its sizes.
static Value revealSizes(Value value) {
  auto hiding = value.getDefiningOp<tensor::CastOp>();
  return tensor::canFoldIntoConsumerOp(hiding) ? hiding.getSource() : value;
}

static bool hidesSizes(Value value) { return revealSizes(value) != value; }

/// Takes the casts off the operands of `spec`, and makes `shape`, that of the
/// results, as static as any destination. Fails if two of those contradict.
static LogicalResult revealOperands(PoolSpec &spec,
                                    MutableArrayRef<Index> shape) {
  for (Value &operand : llvm::concat<Value>(
           spec.before.inputs, spec.after.inputs, spec.destinations))
    operand = revealSizes(operand);
  for (Value destination : spec.destinations)
    for (auto [dim, size] : llvm::enumerate(shape)) {
      Index own = getSize(nullptr, destination, dim);
      if (own.equals(size).isFalse())
        return failure();
      if (own.getConstant())
        size = own;
    }
  return success();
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

/// Replaces `op` by `results`, which may be more or less static, or fewer.
static void replace(PatternRewriter &rewriter, Emitter &b, PoolOpInterface op,
                    SmallVector<Value> results) {
  for (auto [result, type] : llvm::zip(results, op->getResultTypes()))
    result = castTensor(b, result, type);
  results.resize(op->getNumResults());
  b.replace(rewriter, op, results);
}

/// Replaces `op` by the same pool with no destinations, and a check of those.
static void dropDestinations(PatternRewriter &rewriter, PoolOpInterface op) {
  Emitter b(rewriter, op.getLoc());
  PoolSpec spec = PoolSpec::read(op, &b);
  SmallVector<Index> shape = emitResultShape(b, op);
  for (Value destination : std::exchange(spec.destinations, {}))
    requireAtRunTime(b, hasShape(b, destination, shape), kDestinationRule);
  replace(rewriter, b, op,
          spec.create(b, op.getInput(),
                      getShape(op.getOutput().getType().getShape()))
              ->getResults());
}

static LogicalResult canonicalize(PoolOpInterface op,
                                  PatternRewriter &rewriter) {
  auto input = cast<TypedValue<RankedTensorType>>(revealSizes(op.getInput()));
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
  SmallVector<Index> stated = getShape(op.getOutput().getType().getShape());
  FailureOr<SmallVector<Index>> shape = failure();
  if (succeeded(revealOperands(spec, stated)))
    shape = verifyPool(why, spec, input.getType(), stated);
  bool hasCasts = llvm::any_of(op->getOperands(), hidesSizes);
  if (failed(shape) || (hasRunTimePadRule(op.getWindow()) &&
                        failed(verifyPadsBelowKernel(why, spec.window)))) {
    if (!hasCasts || spec.destinations.empty())
      return why.decline(rewriter, op);
    // The tensor dialect would fold the casts all the same, into an invalid op.
    dropDestinations(rewriter, op);
    return success();
  }

  bool copiesInput = isIdentity(op, spec);
  bool hasNewConstantDivisor = spec.getDivisor() &&
                               spec.getDivisor()->getConstant() &&
                               !findAttribute(op, "divisor");
  bool hasSameTypes =
      !spec.destinations.empty() ||
      llvm::equal(spec.getResultTypes(*shape, input.getType().getElementType()),
                  op->getResultTypes());
  if (!copiesInput && !hasNewConstantDivisor && !hasCasts &&
      spec.options.index() == PoolSpec::read(op).options.index() &&
      spec.window.getAttribute(op.getContext()) == op.getWindow() &&
      hasSameTypes)
    return rewriter.notifyMatchFailure(op, "it is canonical");

  Emitter b(rewriter, op.getLoc());
  if (copiesInput) {
    replace(rewriter, b, op, {input});
    return success();
  }
  spec = readSimplified(&b);
  (void)revealOperands(spec, stated);
  for (Value &destination : spec.destinations)
    destination =
        castTensor(b, destination,
                   getTensorType(stated, getElementTypeOrSelf(destination)));
  replace(rewriter, b, op, spec.create(b, input, *shape)->getResults());
  return success();
}

namespace {
struct Canonicalize : RewritePattern {
  /// The benefit puts this ahead of the tensor dialect's fold of a cast into
  /// any op with destinations, which crashes on an empty region and does not
  /// keep two results in one shape.
  Canonicalize(MLIRContext *context, StringRef name)
      : RewritePattern(name, /*benefit=*/2, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return canonicalize(cast<PoolOpInterface>(op), rewriter);
  }
};
} // namespace

void pool::populateCanonicalization(RewritePatternSet &patterns,
                                    StringRef name) {
  patterns.add<Canonicalize>(patterns.getContext(), name);
}
