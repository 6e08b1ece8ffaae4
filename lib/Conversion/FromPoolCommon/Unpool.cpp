//===- Unpool.cpp - Values back at their indices --------------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"
#include "Support/Buffer.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pool;

/// Checks the sizes, and gives the result's. Where a check would fail, `isSafe`
/// is false and they are harmless.
static SmallVector<Index> checkShape(Emitter &b, MaxUnpoolOp op,
                                     RuntimeChecks checks, Condition &isSafe) {
  SmallVector<Index> input = getShape(b, op.getInput()),
                     shape = {input[0], input[1]};
  auto check = [&](Condition condition, StringRef message) {
    isSafe = isSafe & require(b, checks, condition, message);
  };
  for (auto [size, other] :
       llvm::zip_equal(input, getShape(b, op.getIndices())))
    check(size.equals(other), "the indices must have the shape of the values");
  for (Value value : op.getSizes()) {
    check(Index(&b, value) >= 0,
          "the size of an unpool's result must not be negative");
    shape.push_back(max(Index(&b, value), 0));
  }
  check(isProductWithin(shape, kMaxElements),
        "the size in bytes of the result overflows");
  SmallVector<Index> stated = getShape(op.getType().getShape());
  for (auto [size, known] : llvm::zip_equal(shape, stated))
    if (known.getConstant())
      check(size.equals(known),
            "the result does not have the sizes that its type states");
  for (auto [size, known] : llvm::zip_equal(shape, stated))
    size = known.getConstant() ? known : size.onlyIf(isSafe, 0);
  return shape;
}

namespace {
/// pool.max_unpool %x, %at
///   -> scf.for { tensor.insert %x[i] into zeros[%at[i]] }
struct UnpoolLowering : OpRewritePattern<MaxUnpoolOp> {
  UnpoolLowering(MLIRContext *context, RuntimeChecks checks)
      : OpRewritePattern(context), checks(checks) {}

  LogicalResult matchAndRewrite(MaxUnpoolOp op,
                                PatternRewriter &rewriter) const override {
    Emitter b(rewriter, op.getLoc());
    Condition isSafe = true;
    SmallVector<Index> shape = checkShape(b, op, checks, isSafe),
                       input = getShape(b, op.getInput());
    Type element = op.getType().getElementType();
    Index size = getProduct(shape),
          plane = getProduct(ArrayRef(shape).drop_front(2));
    Buffer result(b, tensor::SplatOp::create(
                         b, b.constant(element, b.getZeroAttr(element)),
                         b.getMixed(size)));

    bool isByPlane = op.getNumbering() == Numbering::Plane;
    auto place = [&](ArrayRef<Index> at) {
      Values position = b.materialize(at);
      Value stored = tensor::ExtractOp::create(b, op.getIndices(), position);
      Index index(&b, b.emit<arith::IndexCastOp>(b.getIndexType(), stored));
      Condition isAboveStart = index >= 0;
      Condition isInside = isAboveStart & (index < (isByPlane ? plane : size));
      emitIf(b,
             require(b, checks, isInside,
                     "an index of an unpool is outside its result"),
             [&] {
               Index start = isByPlane ? (at[0] * shape[1] + at[1]) * plane : 0;
               result.write(start + index, tensor::ExtractOp::create(
                                               b, op.getInput(), position));
             });
    };
    emitIf(b, isSafe, [&] {
      emitNest(b,
               llvm::map_to_vector(input,
                                   [](Index end) { return Interval{0, end}; }),
               place);
    });
    b.replace(
        rewriter, op,
        castTensor(b, splitDim(b, result.getTensor(), 0, shape), op.getType()));
    return success();
  }

  RuntimeChecks checks;
};
} // namespace

void pool::populateSharedPatterns(RewritePatternSet &patterns,
                                  RuntimeChecks checks) {
  populateAssertPatterns(patterns, checks);
  patterns.add<UnpoolLowering>(patterns.getContext(), checks);
}
