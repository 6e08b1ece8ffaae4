//===- Reductions.cpp - onnx-mlir's global pools --------------------------===//

#include "Conversion/OnnxToPool/Reductions.h"
#include "Conversion/ToPoolCommon/Unregistered.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr StringLiteral kReductionNames[] = {
    "onnx.ReduceMean", "onnx.ReduceMeanV13", "onnx.ReduceMax",
    "onnx.ReduceMaxV13", "onnx.ReduceMaxV18"};

/// The axes, from an attribute or from a constant operand. Empty if they are
/// not known.
static SmallVector<int64_t> readAxes(Operation *op) {
  if (auto list = dyn_cast_or_null<ArrayAttr>(findAttribute(op, "axes"));
      list && llvm::all_of(list, getInt64))
    return llvm::map_to_vector(list,
                               [](Attribute axis) { return *getInt64(axis); });
  Operation *producer =
      op->getNumOperands() == 2 ? op->getOperand(1).getDefiningOp() : nullptr;
  if (!hasName(producer, "onnx.Constant") &&
      !hasName(producer, "arith.constant"))
    return {};
  auto constant =
      dyn_cast_or_null<DenseIntElementsAttr>(findAttribute(producer, "value"));
  if (!constant || !constant.getElementType().isInteger(64))
    return {};
  return llvm::map_to_vector(
      constant, [](const APInt &axis) { return axis.getSExtValue(); });
}

static bool isMean(Operation *op) {
  return op->getName().getStringRef().contains("Mean");
}

bool pool::isGlobalReduction(Operation *op) {
  if (!llvm::is_contained(kReductionNames, op->getName().getStringRef()) ||
      op->getNumOperands() == 0)
    return false;
  auto input = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
  if (!input || input.getRank() < 3 || input.getRank() > 5 ||
      llvm::is_contained(input.getShape(), 0))
    return false;
  SmallVector<int64_t> axes =
      llvm::map_to_vector(readAxes(op), [&](int64_t axis) {
        return axis < 0 ? axis + input.getRank() : axis;
      });
  llvm::sort(axes);
  Type element = input.getElementType();
  return llvm::equal(axes, llvm::seq<int64_t>(2, input.getRank())) &&
         (isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element) ||
          (!isMean(op) && element.isInteger(8)));
}

namespace {
/// "onnx.ReduceMeanV13"(%x) {axes = [2, 3]}
///   -> pool.avg %x channels_first <kernel = [*, *]>
struct GlobalReductionPattern : RewritePattern {
  GlobalReductionPattern(MLIRContext *context, StringRef name)
      : RewritePattern(name, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!isGlobalReduction(op))
      return rewriter.notifyMatchFailure(op, "it is not over the spatial axes");
    Reason why;
    SourcePool pool;
    if (failed(verifyStructure(why, op, std::min(op->getNumOperands(), 2U),
                               /*minResults=*/1, /*maxResults=*/1)) ||
        failed(readTensorTypes(why, op, readBuiltinTensor, /*hasIndices=*/false,
                               pool.edges)))
      return why.decline(rewriter, op);
    TensorType result = pool.edges.output;
    size_t numAxes = pool.edges.input.getRank() - 2;
    bool keepsDims = getInt64(findAttribute(op, "keepdims")) != 0;
    if (!keepsDims && result.hasRank()) {
      SmallVector<int64_t> shape(result.getShape());
      shape.append(numAxes, 1);
      pool.edges.output = cast<TensorType>(result.clone(shape));
    }
    pool.spec.window.axes.resize(numAxes);
    // The max of nothing is the lowest value, and its mean is undefined.
    pool.spec.allowsEmpty = !isMean(op) && !pool.edges.input.hasStaticShape();
    if (isMean(op))
      pool.spec.options = getAverageOptions(result.getElementType());
    FailureOr<PoolBuilder> builder = PoolBuilder::check(why, op, pool);
    if (failed(builder))
      return why.decline(rewriter, op);

    Emitter b(rewriter, op->getLoc());
    Value pooled = builder->build(b, op->getOperand(0), pool.spec).front();
    b.replace(rewriter, op,
              castFromStorage(
                  b, keepsDims ? pooled : mergeDims(b, pooled, 1, numAxes + 1),
                  result));
    return success();
  }
};
} // namespace

void pool::populateGlobalReductionPatterns(RewritePatternSet &patterns) {
  for (StringRef name : kReductionNames)
    patterns.add<GlobalReductionPattern>(patterns.getContext(), name);
}
