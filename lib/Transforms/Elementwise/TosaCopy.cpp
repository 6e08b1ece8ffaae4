//===- TosaCopy.cpp - What a TOSA op does to one element ------------------===//
//
// Upstream's lowering says that, so a fused op gives the bits that an unfused
// one does.
//
//===----------------------------------------------------------------------===//

#include "Readers/Constants.h"
#include "Readers/Storage.h"
#include "Transforms/Elementwise/Step.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::pool;

/// Whether the op means the same on the storage of `type`, and upstream lowers
/// that.
static bool isPlain(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.getEncoding() ||
      hasUnsignedStorage(tensor.getElementType()) ||
      !canCastToStorage(tensor.getElementType()))
    return false;
  Type stored = getStorageType(tensor.getElementType());
  return stored.isIntOrFloat() && !stored.isFloat(8) &&
         llvm::is_contained({1, 8, 16, 32, 64}, stored.getIntOrFloatBitWidth());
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

/// A single rounding is one of those that the inexact mode allows, and upstream
/// lowers no other.
static void roundOnce(tosa::RescaleOp op) {
#if LLVM_VERSION_MAJOR >= 22
  if (op.getRoundingMode() == tosa::RoundingMode::INEXACT_ROUND)
    op.setRoundingMode(tosa::RoundingMode::SINGLE_ROUND);
#else
  if (op.getRoundingMode() == "INEXACT_ROUND")
    op.setRoundingMode("SINGLE_ROUND");
#endif
}

static LogicalResult lowerToLinalg(ModuleOp module) {
  MLIRContext *context = module.getContext();
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  RewritePatternSet patterns(context);
  tosa::populateTosaToLinalgConversionPatterns(converter, &patterns);
  tosa::populateTosaRescaleToArithConversionPatterns(&patterns);
  // Nothing is illegal, so what cannot be lowered stays, with no error.
  ConversionTarget target(*context);
  target.addLegalDialect<arith::ArithDialect, BuiltinDialect,
                         linalg::LinalgDialect, math::MathDialect,
                         tensor::TensorDialect>();
  target.addLegalOp<tosa::ConstOp>();
  return applyPartialConversion(module, target, std::move(patterns));
}

Operation *pool::lowerTosaCopy(Operation *op, Scratch &scratch,
                               DenseMap<Value, Value> &originals) {
  if (!llvm::all_of(op->getOperandTypes(), isPlain) ||
      !isPlain(op->getResult(0).getType()))
    return nullptr;
  std::optional<SmallVector<int64_t>> shape = getStaticShape(op);
  auto rescale = dyn_cast<tosa::RescaleOp>(op);
  if (!shape || (rescale && rescale.getPerChannel() &&
                 (shape->empty() || ShapedType::isDynamic(shape->back()))))
    return nullptr;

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
  if (rescale)
    roundOnce(cast<tosa::RescaleOp>(copy));
  Operation *user = UnrealizedConversionCastOp::create(b, b.getNoneType(),
                                                       copy->getResult(0));
  return succeeded(lowerToLinalg(module))
             ? user->getOperand(0).getDefiningOp<linalg::GenericOp>()
             : nullptr;
}
