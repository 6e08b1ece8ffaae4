//===- PoolGeometry.cpp - A pool's sizes, and the checks on them ----------===//

#include "Conversion/FromPoolCommon/PoolGeometry.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pool;

using Predicate = arith::CmpIPredicate;

static bool forbidsRemainder(WindowAttr window, RuntimeChecks checks) {
  return checks == RuntimeChecks::Strict &&
         window.getRounding() == Rounding::Exact;
}

static std::string describeRemainder(WindowAttr window, unsigned axis) {
  return llvm::formatv(
      "stride {0} does not divide the padded input {1} less the kernel",
      window.getAxes()[axis].stride,
      getAxisName(axis, window.getAxes().size()));
}

/// Asserts `lhs predicate rhs`, unless `lhs` is static and so already verified.
static void require(Emitter &b, Index lhs, Predicate predicate, int64_t rhs,
                    const Twine &message) {
  if (!lhs.getConstant())
    cf::AssertOp::create(b, b.compare(predicate, lhs, rhs),
                         ("pool: " + message).str());
}

static void emitChecks(Emitter &b, PoolOpInterface op,
                       const PoolGeometry &geometry, RuntimeChecks checks) {
  WindowAttr window = op.getWindow();
  unsigned numAxes = geometry.axes.size();
  for (auto [axis, along] : llvm::enumerate(geometry.axes)) {
    int64_t minSize = getMinInputSize(window, axis);
    require(b, along.inputSize, Predicate::sge, minSize,
            "input " + getAxisName(axis, numAxes) +
                " is too small for the kernel: the window needs at least " +
                Twine(minSize));
    if (forbidsRemainder(window, checks))
      require(b, along.getRemainder(), Predicate::eq, 0,
              describeRemainder(window, axis));
  }
  for (auto [dim, size, stated] : llvm::enumerate(
           geometry.outputShape, op.getOutput().getType().getShape()))
    if (!ShapedType::isDynamic(stated))
      require(b, size, Predicate::eq, stated,
              "the input does not give the " +
                  getDimName(geometry.layout, dim, numAxes) + " of " +
                  Twine(stated) + " that the result type states");
}

PoolGeometry::PoolGeometry(Emitter &b, PoolOpInterface op)
    : layout(op.getLayout()), inputShape(b.getShape(op.getInput())),
      axes(layWindow(op.getWindow(), layout, inputShape)),
      outputShape(getOutputShape(layout, inputShape, axes)) {}

static LogicalResult verifyStaticChecks(PoolOpInterface op,
                                        RuntimeChecks checks) {
  WindowAttr window = op.getWindow();
  if (!forbidsRemainder(window, checks))
    return success();
  for (unsigned axis : llvm::seq<unsigned>(window.getAxes().size())) {
    int64_t size =
        op.getInput().getType().getDimSize(getSpatialDim(op.getLayout(), axis));
    if (!ShapedType::isDynamic(size) &&
        !AxisGeometry(window, axis, size).getRemainder().is(0))
      return op.emitError() << describeRemainder(window, axis)
                            << ", at an input size of " << size;
  }
  return success();
}

LogicalResult pool::lowerPool(RewriterBase &rewriter, PoolOpInterface op,
                              RuntimeChecks checks, EmitResultsFn emitResults) {
  if (failed(verifyStaticChecks(op, checks)))
    return failure();
  Emitter b(rewriter, op.getLoc());
  PoolGeometry geometry(b, op);
  if (checks != RuntimeChecks::Off)
    emitChecks(b, op, geometry, checks);

  SmallVector<Value> results;
  // A slice or a pad of a statically empty tensor would not bufferize.
  if (llvm::is_contained(op.getInput().getType().getShape(), 0) ||
      llvm::is_contained(op.getOutput().getType().getShape(), 0)) {
    for (Type type : op->getResultTypes())
      results.push_back(
          b.emptyTensor(geometry.outputShape, getElementTypeOrSelf(type)));
  } else {
    results = emitResults(b, geometry);
  }
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
    result = b.castTensor(result, type);
  b.replace(rewriter, op, results);
  return success();
}
