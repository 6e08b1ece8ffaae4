//===- Unpools.cpp - torch-mlir's unpools ---------------------------------===//

#include "Conversion/TorchToPool/Unpools.h"
#include "Conversion/TorchToPool/Bridges.h"
#include "Conversion/TorchToPool/Parameters.h"
#include "Conversion/TorchToPool/ValueTensor.h"
#include "Support/Storage.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr StringLiteral kUnpool2d = "torch.aten.max_unpool2d",
                               kUnpool3d = "torch.aten.max_unpool3d";

StringRef pool::getWrappedName(Operation *op) {
  auto name = dyn_cast_or_null<StringAttr>(
      hasName(op, "torch.operator") ? findAttribute(op, "name") : nullptr);
  return name ? name.getValue() : "";
}

OnnxSpelling pool::getTorchSpellingOfOnnx() {
  return {"torch.onnx.", [](Type type) { return isTorchType(type, "none"); },
          readValueTensor};
}

bool pool::isTorchUnpool(Operation *op) {
  return hasName(op, kUnpool2d) || hasName(op, kUnpool3d) ||
         getWrappedName(op) == kOnnxUnpool;
}

/// The first operands of `op`, which have these `types`, as builtin tensors.
static SmallVector<Value> bridge(Emitter &b, Operation *op,
                                 ArrayRef<TensorType> types) {
  SmallVector<Value> tensors;
  for (auto [operand, type] : llvm::zip(op->getOperands(), types))
    if (type)
      tensors.push_back(toBuiltin(b, operand, getStorageTensor(type)));
  return tensors;
}

/// The entries of `output_size` for the last `numAxes` dimensions. torch-mlir's
/// own ONNX import lists all dimensions.
static FailureOr<ValueRange> readSizes(Reason &why, Operation *op,
                                       size_t numAxes) {
  std::optional<ValueRange> entries = getListEntries(op->getOperand(2));
  if (!entries || findListChanger(op->getOperand(2), nullptr))
    return why.unsupported()
           << "parameter 'output_size' is not a list that "
              "torch.prim.ListConstruct makes and nothing changes";
  TorchIntReader ints(nullptr, nullptr, nullptr);
  if ((entries->size() != numAxes && entries->size() != numAxes + 2) ||
      !llvm::all_of(*entries,
                    [&](Value entry) { return ints.read(entry).has_value(); }))
    return why.invalid() << "parameter 'output_size' must hold " << numAxes
                         << " ints";
  return entries->take_back(numAxes);
}

namespace {
/// "torch.aten.max_unpool2d"(%x, %at, %sizes)
///   -> pool.max_unpool %x, %at numbering(plane)
struct TorchUnpoolPattern : RewritePattern {
  TorchUnpoolPattern(MLIRContext *context, StringRef name)
      : RewritePattern(name, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!isTorchUnpool(op))
      return failure();
    Reason why;
    Emitter b(rewriter, op->getLoc());
    FailureOr<Value> result = getWrappedName(op).empty() ? emitAten(why, b, op)
                                                         : emitOnnx(why, b, op);
    if (failed(result))
      return why.decline(rewriter, op);
    b.replace(rewriter, op,
              createByName(b, kFromBuiltinTensor, op->getResult(0).getType(),
                           *result));
    return success();
  }

  static FailureOr<Value> emitOnnx(Reason &why, Emitter &b, Operation *op) {
    FailureOr<OnnxUnpool> unpool =
        readOnnxUnpool(why, op, getTorchSpellingOfOnnx());
    if (failed(unpool))
      return failure();
    return unpool->build(
        b, bridge(b, op, {unpool->input, unpool->indices, unpool->shape}));
  }

  static FailureOr<Value> emitAten(Reason &why, Emitter &b, Operation *op) {
    // The 3-D op also takes a stride and a padding, and does nothing with them.
    size_t numAxes = hasName(op, kUnpool2d) ? 2 : 3;
    SourceUnpool unpool;
    if (failed(verifyStructure(why, op, numAxes == 2 ? 3 : 5, /*minResults=*/1,
                               /*maxResults=*/1)) ||
        failed(unpool.readTypes(why, op, readValueTensor, numAxes)))
      return failure();
    FailureOr<ValueRange> entries = readSizes(why, op, numAxes);
    if (failed(entries))
      return failure();
    SmallVector<Value> tensors = bridge(b, op, {unpool.input, unpool.indices});
    TorchIntReader ints(&b, op->getOperand(0), tensors[0]);
    SmallVector<Index> sizes = llvm::map_to_vector(
        *entries, [&](Value entry) { return *ints.read(entry); });
    return unpool.castToOutput(b,
                               unpool.build(b, tensors[0], tensors[1], sizes));
  }
};
} // namespace

void pool::populateUnpoolPatterns(RewritePatternSet &patterns) {
  for (StringRef name : {kUnpool2d, kUnpool3d, StringLiteral("torch.operator")})
    patterns.add<TorchUnpoolPattern>(patterns.getContext(), name);
}
