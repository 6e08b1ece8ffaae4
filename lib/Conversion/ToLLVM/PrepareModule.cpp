//===- PrepareModule.cpp - What bufferization should not meet -------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLPREPAREMODULE
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static Type dropSign(IntegerType type) {
  return IntegerType::get(type.getContext(), type.getWidth());
}

/// Once only `arith` computes, the sign of a type says nothing.
static void dropSigns(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(dropSign);
  replacer.addReplacement([&](DenseIntElementsAttr elements) -> Attribute {
    return elements.bitcast(replacer.replace(elements.getElementType()));
  });
  replacer.addReplacement([&](DenseResourceElementsAttr elements) -> Attribute {
    return DenseResourceElementsAttr::get(
        cast<ShapedType>(replacer.replace(elements.getType())),
        elements.getRawHandle());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

/// Whether the program takes `argument` to overlap no other such argument.
static bool isUnaliased(BlockArgument argument) {
  return isa<RankedTensorType>(argument.getType()) ||
         llvm::any_of(argument.getUsers(), [](Operation *user) {
           auto view = dyn_cast<bufferization::ToTensorOp>(user);
           auto store =
               dyn_cast<bufferization::MaterializeInDestinationOp>(user);
           return (view && view.getRestrict()) ||
                  (store && store.getRestrict());
         });
}

namespace {
struct PoolPrepareModulePass
    : pool::impl::PoolPrepareModuleBase<PoolPrepareModulePass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    module->removeAttr("tosa.target_env");
    dropSigns(module);
    for (auto function : module.getOps<func::FuncOp>())
      if (function.isPublic() && !function.isExternal())
        for (BlockArgument argument : function.getArguments())
          if (isUnaliased(argument))
            function.setArgAttr(argument.getArgNumber(), kUnaliased,
                                UnitAttr::get(&getContext()));
  }
};
} // namespace
