//===- TosaCopy.cpp - What a TOSA op does to one element ------------------===//
//
// The scalar ops come from running upstream's lowering on a copy of the op, so
// a fused op gives the bits that an unfused one does. Only `tosa.apply_scale`
// and `tosa.table` have forms of their own, which suit vectors.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Constants.h"
#include "Support/Casts.h"
#include "Support/Storage.h"
#include "TosaPool/Dialect/Pool.h"
#include "Transforms/Elementwise/Step.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::pool;

/// Checks that `op` means the same on the storage of its types, and that
/// upstream lowers that.
static LogicalResult verifyTypes(Reason &why, Operation *op) {
  auto rescale = dyn_cast<tosa::RescaleOp>(op);
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults())) {
    auto tensor = dyn_cast<RankedTensorType>(value.getType());
    Type element = getElementTypeOrSelf(value),
         stored = getStorageType(element);
    // A rescale has its signedness in attributes.
    bool isStatedUnsigned = rescale && (value == rescale.getOutput() ||
                                                value == rescale.getOutputZp()
                                            ? rescale.getOutputUnsigned()
                                            : rescale.getInputUnsigned());
    if (!tensor || tensor.getEncoding() || !canCastToStorage(element) ||
        (hasUnsignedStorage(element) && !isStatedUnsigned) ||
        !stored.isIntOrFloat() || stored.isFloat(8) ||
        !llvm::is_contained({1U, 8U, 16U, 32U, rescale ? 48U : 64U},
                            stored.getIntOrFloatBitWidth()))
      return why.unsupported()
             << "it is not fused on tensors of the type " << value.getType();
  }
  return success();
}

/// The shape of the copy's result. None if a dynamic size might be broadcast to
/// a static one.
static std::optional<SmallVector<int64_t>> getStaticShape(Operation *op) {
  auto result = cast<ShapedType>(op->getResult(0).getType());
  SmallVector<int64_t> shape(result.getRank(), 1);
  for (Type type : op->getOperandTypes()) {
    if (cast<ShapedType>(type).getRank() != result.getRank())
      continue;
    for (auto [joined, size] :
         llvm::zip_equal(shape, cast<ShapedType>(type).getShape())) {
      if (joined != 1 && size != 1 && joined != size)
        return std::nullopt;
      joined = size == 1 ? joined : size;
    }
  }
  return shape;
}

static RankedTensorType getStaticType(ArrayRef<int64_t> shape, Type like) {
  auto pin = [](int64_t size) -> int64_t {
    return ShapedType::isDynamic(size) ? 2 : size;
  };
  return RankedTensorType::get(llvm::map_to_vector(shape, pin),
                               getStorageType(getElementTypeOrSelf(like)));
}

#if LLVM_VERSION_MAJOR >= 22
static constexpr auto kSingleRound = tosa::RoundingMode::SINGLE_ROUND,
                      kDoubleRound = tosa::RoundingMode::DOUBLE_ROUND;
#else
static constexpr StringLiteral kSingleRound = "SINGLE_ROUND",
                               kDoubleRound = "DOUBLE_ROUND";
#endif

/// (x * m + round) >> shift, with all that can be left to the channel. The
/// rescale that `op` is part of gives integers of `resultBits`.
static void expandScale(tosa::ApplyScaleOp op, unsigned resultBits) {
  IRRewriter rewriter(op);
  Emitter b(rewriter, op.getLoc());
  Type i64 = b.getI64Type();
  auto get = [&](int64_t value) { return b.intConstant(i64, value); };
  Value x = resize(b, op.getValue(), i64);
  Value shift = resize(b, op.getShift(), i64, /*isUnsigned=*/true);
  Value round =
      b.emit<arith::ShRUIOp>(b.emit<arith::ShLIOp>(get(1), shift), get(1));
  Value sum = b.emit<arith::MulIOp>(x, resize(b, op.getMultiplier(), i64));
  if (op.getRoundingMode() == kDoubleRound) {
    // Past a shift of 31, this adds 2^30, and takes off 2^31 if x is negative.
    Value nudge =
        b.emit<arith::ShLIOp>(b.emit<arith::ShRUIOp>(shift, get(5)), get(30));
    round = b.emit<arith::AddIOp>(round, nudge);
    sum = b.emit<arith::AddIOp>(
        sum, b.emit<arith::AndIOp>(x, b.emit<arith::MulIOp>(nudge, get(-2))));
  }
  sum = b.emit<arith::AddIOp>(sum, round);
  if (op.getValue().getType().isInteger(48)) {
    // TOSA leaves a result past 32 bits unpredictable. One that saturates, with
    // room for a zero point, keeps the rescale monotonic.
    unsigned bits = resultBits < 32 ? 31 : 32;
    Value scaled = b.emit<arith::ShRSIOp>(sum, shift);
    scaled = b.emit<arith::MaxSIOp>(scaled, get(llvm::minIntN(bits)));
    scaled = b.emit<arith::MinSIOp>(scaled, get(llvm::maxIntN(bits)));
    b.replace(rewriter, op, resize(b, scaled, op.getType()));
    return;
  }
  // Most shifts are of 32 or more, and the first step then only picks a half.
  Value first = b.emit<arith::MinSIOp>(shift, get(32));
  Value rest = resize(b, b.emit<arith::SubIOp>(shift, first), op.getType());
  Value half = resize(b, b.emit<arith::ShRSIOp>(sum, first), op.getType());
  b.replace(rewriter, op, b.emit<arith::ShRSIOp>(half, rest));
}

static LogicalResult lowerToLinalg(ModuleOp module) {
  MLIRContext *context = module.getContext();
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  RewritePatternSet patterns(context);
  tosa::populateTosaToLinalgConversionPatterns(converter, &patterns);
  // Nothing is illegal, so what cannot be lowered stays, with no error.
  ConversionTarget target(*context);
  target.addLegalDialect<arith::ArithDialect, BuiltinDialect,
                         linalg::LinalgDialect, math::MathDialect,
                         tensor::TensorDialect>();
  target.addLegalOp<tosa::ApplyScaleOp, tosa::ConstOp>();
  return applyPartialConversion(module, target, std::move(patterns));
}

FailureOr<Operation *> pool::lowerTosaCopy(Reason &why, Operation *op,
                                           Scratch &scratch,
                                           DenseMap<Value, Value> &originals) {
  if (failed(verifyTypes(why, op)))
    return failure();
  std::optional<SmallVector<int64_t>> shape = getStaticShape(op);
  auto rescale = dyn_cast<tosa::RescaleOp>(op);
  if (!shape || (rescale && rescale.getPerChannel() &&
                 (shape->empty() || ShapedType::isDynamic(shape->back()))))
    return why.unsupported() << kMayBroadcast;

  ModuleOp module = scratch.createModule();
  auto b = ImplicitLocOpBuilder::atBlockEnd(op->getLoc(), module.getBody());
  SmallVector<Value> operands =
      llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
        RankedTensorType type = getStaticType(
            cast<ShapedType>(operand.getType()).getShape(), operand.getType());
        // Only the parameters, which are of rank 1, need to be seen as
        // constants.
        DenseElementsAttr constant =
            type.getRank() == 1 ? getConstantElements(operand) : nullptr;
        if (constant && constant.getType() == type)
          return arith::ConstantOp::create(b, constant);
        Value standIn =
            UnrealizedConversionCastOp::create(b, type, ValueRange())
                .getResult(0);
        originals[standIn] = operand;
        return standIn;
      });
  Operation *copy = b.insert(op->clone());
  copy->setOperands(operands);
  copy->getResult(0).setType(getStaticType(*shape, op->getResult(0).getType()));
  // A single rounding is one of those that the inexact mode allows, and
  // upstream lowers no other.
  if (rescale && rescale.getRoundingMode() != kDoubleRound)
    cast<tosa::RescaleOp>(copy).setRoundingMode(kSingleRound);
  Operation *user = UnrealizedConversionCastOp::create(b, b.getNoneType(),
                                                       copy->getResult(0));
  Operation *lowered =
      succeeded(lowerToLinalg(module))
          ? user->getOperand(0).getDefiningOp<linalg::GenericOp>()
          : nullptr;
  if (!mayBeElementwise(lowered))
    return why.unsupported()
           << "MLIR's own lowering does not make one elementwise op of it";
  lowered->walk([&](tosa::ApplyScaleOp scale) {
    expandScale(
        scale,
        getElementTypeOrSelf(lowered->getResult(0)).getIntOrFloatBitWidth());
  });
  return lowered;
}

FailureOr<ScalarMap> pool::readTosaTable(Reason &why, Operation *op) {
  if (failed(verifyTypes(why, op)))
    return failure();
  Type element = getStorageType(getElementTypeOrSelf(op->getOperand(0))),
       result = getStorageType(getElementTypeOrSelf(op->getResult(0)));
  SmallVector<int64_t> entries =
      getConstantIntegers(op->getOperand(1)).value_or(SmallVector<int64_t>());
  bool isBytes =
      element.isInteger(8) && result.isInteger(8) && entries.size() == 256;
  bool isHalves =
      element.isInteger(16) && result.isInteger(32) && entries.size() == 513;
  if (!isBytes && !isHalves)
    return why.unsupported()
           << "its table is not a constant of 256 bytes or of 513 halves";
  return ScalarMap::build(
      op->getLoc(), element, {}, [&](Emitter &b, Value x, ValueRange) {
        auto lookUp = [&](Value index, int64_t size,
                          function_ref<int64_t(int64_t)> getEntry) -> Value {
          auto table = llvm::map_to_vector(llvm::seq(size), [&](int64_t at) {
            return APInt(result.getIntOrFloatBitWidth(), getEntry(at),
                         /*isSigned=*/true);
          });
          return LookupOp::create(
              b, result, index,
              DenseIntElementsAttr::get(RankedTensorType::get(size, result),
                                        table));
        };
        if (isBytes)
          return lookUp(x, 256, [&](int64_t at) { return entries[at]; });
        // The top 9 bits pick an entry, and the other 7 interpolate toward the
        // next.
        x = resize(b, x, result);
        Value step = b.emit<arith::ShRSIOp>(x, b.intConstant(result, 7));
        Value fraction = b.emit<arith::SubIOp>(
            x, b.emit<arith::MulIOp>(step, b.intConstant(result, 128)));
        Value base =
            lookUp(step, 512, [&](int64_t at) { return entries[at] * 128; });
        Value slope = lookUp(step, 512, [&](int64_t at) {
          return entries[at + 1] - entries[at];
        });
        return b.emit<arith::AddIOp>(base,
                                     b.emit<arith::MulIOp>(slope, fraction));
      });
}
