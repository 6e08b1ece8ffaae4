//===- StablehloToPool.cpp - StableHLO's pooling to pool ops --------------===//

#include "Analysis/Constants.h"
#include "Conversion/StablehloToPool/ReduceWindow.h"
#include "Conversion/ToPoolCommon/FrontEndPass.h"
#include "Dialect/Layout.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Support/ByName.h"
#include "Support/Sources.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "TosaPool/Conversion/Passes.h"
#include "Transforms/FusionRules.h"
#include "Transforms/Patterns.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::pool {
#define GEN_PASS_DEF_CONVERTSTABLEHLOTOPOOL
#include "TosaPool/Conversion/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static constexpr StringLiteral kCropRule =
    "negative padding is longer than the input";

/// `shape`, less what the negative padding of `read` cuts off.
static SmallVector<Index> getCropped(const ReduceWindow &read,
                                     SmallVector<Index> shape) {
  for (auto [size, before, after] :
       llvm::zip_equal(shape, read.before, read.after))
    size = size + min(Index(before), 0) + min(Index(after), 0);
  return shape;
}

static Value crop(Emitter &b, const ReduceWindow &read, Value input) {
  if (llvm::none_of(llvm::concat<const int64_t>(read.before, read.after),
                    [](int64_t padding) { return padding < 0; }))
    return input;
  SmallVector<Index> offsets, sizes = getCropped(read, getShape(b, input));
  for (auto [size, before] : llvm::zip_equal(sizes, read.before)) {
    requireAtRunTime(b, size >= 0, kCropRule);
    offsets.push_back(max(Index(-before), 0));
    size = max(size, 0);
  }
  return tensor::ExtractSliceOp::create(
      b, input, b.getMixed(offsets), b.getMixed(sizes),
      b.getMixed(SmallVector<Index>(sizes.size(), 1)));
}

/// The one element of `init`, in its storage type.
static Value emitInit(Emitter &b, Value init) {
  Type storage = getStorageType(getElementTypeOrSelf(init));
  TypedAttr constant = getUniformConstant(init);
  if (auto integer = dyn_cast_or_null<IntegerAttr>(constant))
    constant = b.getIntegerAttr(storage, integer.getValue());
  return constant ? b.constant(storage, constant)
                  : tensor::ExtractOp::create(b, castToStorage(b, init, {}),
                                              ValueRange());
}

/// Takes the padding out of `spec`, and puts that much of `value` around
/// `input`.
static Value padWith(Emitter &b, PoolSpec &spec, Value input, Value value) {
  if (llvm::none_of(spec.window.axes, std::mem_fn(&MixedAxis::isPadded)))
    return input;
  SmallVector<Index> before(spec.window.axes.size() + 2), after(before);
  for (auto [index, axis] : llvm::enumerate(spec.window.axes)) {
    unsigned dim = getSpatialDim(spec.layout, index);
    before[dim] = std::exchange(axis.padBefore, 0);
    after[dim] = std::exchange(axis.padAfter, 0);
  }
  return tensor::PadOp::create(b, /*resultType=*/Type(), input,
                               b.getMixed(before), b.getMixed(after), value);
}

/// Whether a window of `spec` fits along each spatial axis of `shape`.
static SmallVector<Condition, 3> findFits(PoolSpec spec,
                                          ArrayRef<Index> shape) {
  spec.allowsEmpty = true;
  SmallVector<Condition, 3> fits;
  for (auto [axis, size] : llvm::enumerate(getSpatial(spec.layout, shape)))
    fits.push_back(size >= spec.getLeastInput(axis));
  return fits;
}

/// Replaces `op`, whose result has no elements. No pool op has such a type.
static LogicalResult replaceByEmpty(PatternRewriter &rewriter, Operation *op,
                                    const ReduceWindow &read) {
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  auto infer = [&](ArrayRef<Index> input) {
    SmallVector<Index> shape =
        read.withUnitDims(getCropped(read, llvm::to_vector(input)));
    PoolGeometry geometry(read.spec.layout, read.spec.window, shape,
                          findFits(read.spec, shape));
    return llvm::to_vector(
        ArrayRef(geometry.outputShape).slice(read.numLeading, input.size()));
  };
  Value input = op->getOperand(0);
  Type inferred = getTensorType(infer(getShape(getStatedShape(input))),
                                type.getElementType());
  if (Reason why; failed(verifyCompatibleShape(inferred, type))) {
    why.invalid() << "result has type " << type << ", but must be " << inferred;
    return why.decline(rewriter, op);
  }
  Emitter b(rewriter, op->getLoc());
  Value empty =
      emptyTensor(b, infer(getShape(b, input)), type.getElementType());
  b.replace(rewriter, op, castTensor(b, empty, type));
  return success();
}

namespace {

/// "stablehlo.reduce_window"(%x, %lowest) ({ stablehlo.maximum })
///     {window_dimensions = array<i64: 1, 2, 2, 1>}
///   -> pool.max %x channels_last <kernel = [2, 2]>
struct ReduceWindowPattern : RewritePattern {
  explicit ReduceWindowPattern(MLIRContext *context)
      : RewritePattern(kReduceWindow, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Reason why;
    FailureOr<ReduceWindow> read = readReduceWindow(why, op);
    if (failed(read))
      return why.decline(rewriter, op);
    Value input = op->getOperand(0);
    auto type = cast<RankedTensorType>(op->getResult(0).getType());
    SmallVector<Index> shape = read->withUnitDims(
                           getCropped(*read, getShape(getStatedShape(input)))),
                       stated = read->withUnitDims(getShape(type.getShape()));
    if (llvm::any_of(shape, [](Index size) { return size.isAtMost(-1); })) {
      why.unsupported() << kCropRule;
      return why.decline(rewriter, op);
    }
    PoolSpec &spec = read->spec;
    Type element = getStorageType(type.getElementType());
    if (failed(verifyNoEncoding(why, {input.getType(), type})) ||
        failed(verifyWindow(why, spec.window)))
      return why.decline(rewriter, op);

    // A window that does not fit is no error, and gives no output.
    SmallVector<Condition, 3> fits = findFits(spec, shape);
    if (llvm::any_of(fits, std::mem_fn(&Condition::isFalse)))
      return replaceByEmpty(rewriter, op, *read);
    spec.allowsEmpty = !llvm::all_of(fits, std::mem_fn(&Condition::isTrue));
    spec.allowsEmptyInput =
        !spec.allowsEmpty &&
        llvm::any_of(shape, [](Index size) { return size.is(0); });
    if (failed(verifyPool(why, spec, getTensorType(shape, element), stated)))
      return why.decline(rewriter, op);

    Emitter b(rewriter, op->getLoc());
    input = crop(b, *read, castToStorage(b, input, getStatedShape(input)));
    input = moveUnitDims(b, input, read->withUnitDims(getShape(b, input)));
    // Padding holds the init. A max takes that in once, and a sum each time.
    Value init = emitInit(b, op->getOperand(1));
    if (spec.getIf<SumOptions>() && !isNeutral(spec, init))
      input = padWith(b, spec, input, init);
    spec = LinalgReduction{spec, init, read->combiner}.withInit(op->getLoc());
    Value output = spec.create(b, input, stated).getOutput();
    b.replace(rewriter, op,
              castFromStorage(b, reshapeAs(b, output, type.getShape()), type));
    return success();
  }
};

struct ConvertStablehloToPoolPass
    : FrontEndPass<
          pool::impl::ConvertStablehloToPoolBase<ConvertStablehloToPoolPass>> {
  using FrontEndPass::FrontEndPass;

  LogicalResult initialize(MLIRContext *context) override {
    scalings = buildPatterns(context, [&](RewritePatternSet &set) {
      populateScalingPatterns(set, explain);
    });
    return setPatterns(context, populateStablehloToPoolPatterns);
  }
  void runOnOperation() override {
    // Not every window reduction is a pool, and the others are no error.
    DenseSet<Operation *> pools;
    getOperation()->walk([&](Operation *op) {
      if (!hasName(op, kReduceWindow))
        return;
      if (Reason why; failed(readReduceWindow(why, op)) && why.isUnsupported())
        remarkLeft(op, why.str());
      else
        pools.insert(op);
    });
    auto isErasable = [](Operation *op) {
      return llvm::is_contained({"stablehlo.constant", "stablehlo.convert",
                                 "stablehlo.reshape",
                                 "stablehlo.broadcast_in_dim"},
                                op->getName().getStringRef());
    };
    convert(
        "stablehlo", [&](Operation *op) { return pools.contains(op); },
        isErasable);
    applyPatterns(
        getOperation(), scalings,
        [](Operation *op) {
          return stablehlo_neighbors::readScaling(op).has_value();
        },
        /*onDecline=*/nullptr, isErasable);
  }

  FrozenRewritePatternSet scalings;
};

} // namespace

void pool::populateStablehloToPoolPatterns(RewritePatternSet &patterns) {
  patterns.add<ReduceWindowPattern>(patterns.getContext());
}
