//===- ConvertToLLVM32.cpp - The last conversion, at 32 bits --------------===//

#include "TosaPool/Transforms/Passes.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLCONVERTTOLLVM32
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {
struct PoolConvertToLLVM32Pass
    : pool::impl::PoolConvertToLLVM32Base<PoolConvertToLLVM32Pass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
    registerConvertToLLVMDependentDialectLoading(registry);
  }

  void runOnOperation() override {
    MLIRContext *context = &getContext();
    RewritePatternSet transfers(context), patterns(context);
    vector::populateVectorTransferLoweringPatterns(transfers,
                                                   /*maxTransferRank=*/1);
    vector::populateVectorBroadcastLoweringPatterns(transfers);
    vector::populateVectorShapeCastLoweringPatterns(transfers);
    (void)applyPatternsGreedily(getOperation(), std::move(transfers));

    LowerToLLVMOptions options(context);
    options.overrideIndexBitwidth(32);
    LLVMTypeConverter converter(context, options);
    // The sizes of a `memref.reshape` are `i64`s, and fit as its buffer does.
    converter.addTargetMaterialization([](OpBuilder &b, IntegerType type,
                                          ValueRange values,
                                          Location loc) -> Value {
      if (values.size() != 1 || !values.front().getType().isInteger(64) ||
          type.getWidth() != 32)
        return {};
      return LLVM::TruncOp::create(b, loc, type, values.front());
    });
    LLVMConversionTarget target(*context);
    for (Dialect *dialect : context->getLoadedDialects())
      if (auto *lowering = dyn_cast<ConvertToLLVMPatternInterface>(dialect))
        lowering->populateConvertToLLVMConversionPatterns(target, converter,
                                                          patterns);
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
