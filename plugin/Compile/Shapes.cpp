//===- Shapes.cpp - The types of a function's arguments and results -------===//

#include "Shapes.h"
#include "Support/ByName.h"
#include "TosaPool/Dialect/Pool.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pool;

static bool isBridge(Operation *op, StringRef name) {
  return hasName(op, name) && op->getNumOperands() == 1 &&
         op->getNumResults() == 1;
}

/// Gives `function` the type that its body has. What it returns is first taken
/// from before each op that `isSkipped`.
static void updateType(func::FuncOp function,
                       function_ref<bool(Operation *)> isSkipped) {
  auto exit = dyn_cast<func::ReturnOp>(function.front().back());
  if (exit && function.getBody().hasOneBlock())
    for (OpOperand &result : exit->getOpOperands())
      while (isSkipped(result.get().getDefiningOp())) {
        Operation *skipped = result.get().getDefiningOp();
        result.set(skipped->getOperand(0));
        if (skipped->use_empty())
          skipped->erase();
      }
  function.setType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(),
      exit ? TypeRange(exit.getOperandTypes())
           : TypeRange(function.getResultTypes())));
}

void pool::useBuiltinEdges(ModuleOp module) {
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    if (hasName(&op, "onnx.EntryPoint") && op.use_empty())
      op.erase();
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    if (Operation *exit = &function.front().back();
        hasName(exit, "onnx.Return") && exit->use_empty()) {
      OpBuilder b(exit);
      func::ReturnOp::create(b, exit->getLoc(), exit->getOperands());
      exit->erase();
    }
    if (!function.isPublic())
      continue;
    for (BlockArgument argument : function.getArguments()) {
      auto users = llvm::to_vector(argument.getUsers());
      if (users.empty() || !llvm::all_of(users, [&](Operation *user) {
            return isBridge(user, "torch_c.to_builtin_tensor") &&
                   user->getResultTypes() == users[0]->getResultTypes();
          }))
        continue;
      argument.setType(users[0]->getResult(0).getType());
      for (Operation *user : users) {
        user->replaceAllUsesWith(ValueRange(argument));
        user->erase();
      }
    }
    updateType(function, [](Operation *op) {
      return isBridge(op, "torch_c.from_builtin_tensor");
    });
  }
}

static std::optional<SmallVector<int64_t>> parseShape(StringRef text) {
  SmallVector<int64_t> shape;
  if (text.empty())
    return shape;
  for (StringRef size : llvm::split(text, 'x')) {
    int64_t &number = shape.emplace_back(ShapedType::kDynamic);
    if (size != "?" && (size.getAsInteger(10, number) || number < 0))
      return std::nullopt;
  }
  return shape;
}

LogicalResult pool::fixShapes(func::FuncOp function,
                              ArrayRef<std::string> shapes) {
  if (shapes.size() != function.getNumArguments())
    return emitError(function.getLoc())
           << "--shape is given " << shapes.size() << " times, but '"
           << function.getName() << "' has " << function.getNumArguments()
           << " arguments; give it once for each, in order";
  auto b = OpBuilder::atBlockBegin(&function.front());
  for (auto [argument, text] :
       llvm::zip_equal(function.getArguments(), shapes)) {
    std::optional<SmallVector<int64_t>> shape = parseShape(text);
    if (!shape)
      return emitError(function.getLoc())
             << "--shape=" << text << " is no list of sizes, such as 1x96x96x3";
    auto type = dyn_cast<ShapedType>(argument.getType());
    if (!type && shape->empty())
      continue;
    // A size that the type states stays, where the option has a `?`.
    if (type && type.hasRank())
      for (auto [size, stated] : llvm::zip(*shape, type.getShape()))
        if (ShapedType::isDynamic(size))
          size = stated;
    if (!type || failed(verifyCompatibleShape(type, type.clone(*shape))) ||
        (!isa<TensorType>(type) && type != type.clone(*shape)))
      return emitError(function.getLoc())
             << "--shape=" << text << " does not fit argument "
             << argument.getArgNumber() << ", a " << argument.getType();
    if (type == type.clone(*shape))
      continue;
    argument.setType(type.clone(*shape));
    auto cast = tensor::CastOp::create(b, argument.getLoc(), type, argument);
    argument.replaceAllUsesExcept(cast, cast);
  }
  updateType(function, [](Operation *) { return false; });
  return success();
}

/// Whether `op`, which may be null, is a cast that forgets sizes.
static bool hidesSizes(Operation *op) {
  auto cast = dyn_cast_or_null<tensor::CastOp>(op);
  return cast && (isa<UnrankedTensorType>(cast.getType()) ||
                  tensor::canFoldIntoConsumerOp(cast));
}

static bool revealOperands(Operation *op) {
  bool isChanged = false;
  for (OpOperand &operand : op->getOpOperands())
    if (Operation *cast = operand.get().getDefiningOp(); hidesSizes(cast)) {
      operand.set(cast->getOperand(0));
      isChanged = true;
    }
  return isChanged;
}

namespace {
/// Takes the casts off a TOSA op's operands, and puts one on each result whose
/// sizes then follow. `tosa-infer-shapes` would stop at each pool.
struct RefineTosa : OpInterfaceRewritePattern<InferShapedTypeOpInterface> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(InferShapedTypeOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (op->getName().getDialectNamespace() != "tosa" ||
        op->getNumRegions() > 0 || !revealOperands(op))
      return failure();
    rewriter.modifyOpInPlace(op, [] {});
    SmallVector<ShapedTypeComponents> shapes;
    if (failed(op.inferReturnTypeComponents(
            op->getContext(), std::nullopt, op->getOperands(),
            op->getDiscardableAttrDictionary(), op->getPropertiesStorage(),
            op->getRegions(), shapes)))
      return success();
    rewriter.setInsertionPointAfter(op);
    for (auto [result, shape] : llvm::zip(op->getResults(), shapes)) {
      auto stated = dyn_cast<TensorType>(result.getType());
      if (!stated || !shape.hasRank() ||
          llvm::any_of(shape.getDims(),
                       [](int64_t size) {
                         return size < 0 && !ShapedType::isDynamic(size);
                       }) ||
          (stated.hasRank() && !tensor::preservesStaticInformation(
                                   stated, stated.clone(shape.getDims()))))
        continue;
      result.setType(stated.clone(shape.getDims()));
      auto cast = tensor::CastOp::create(rewriter, op.getLoc(), stated, result);
      rewriter.replaceAllUsesExcept(result, cast, cast);
    }
    return success();
  }
};
} // namespace

LogicalResult pool::refineShapes(ModuleOp module) {
  MLIRContext *context = module.getContext();
  RewritePatternSet patterns(context);
  patterns.add<RefineTosa>(context);
  // TOSA's own patterns would meet ops that the new sizes have made invalid.
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (name.getDialectNamespace() != "tosa")
      name.getCanonicalizationPatterns(patterns, context);
  (void)applyPatternsGreedily(
      module, std::move(patterns),
      GreedyRewriteConfig().setUseTopDownTraversal().enableFolding(false));

  // A pool keeps a cast only if it would be invalid without it.
  module.walk([](PoolOpInterface op) { revealOperands(op); });
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && !function.isExternal())
      updateType(function, hidesSizes);
  return verify(module);
}
