//===- CheckDescriptors.cpp - Crops that come in from C -------------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "Support/Tensors.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLCHECKDESCRIPTORS
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// The type of the same descriptor, of which the code reads every field.
static MemRefType getAnyLayoutType(MemRefType type) {
  SmallVector<int64_t> strides(type.getRank(), ShapedType::kDynamic);
  return MemRefType::Builder(type).setLayout(
      StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic, strides));
}

/// Asserts that `buffer` is dense, and gives it as the dense `type`.
static Value requireDense(Emitter &b, Value buffer, MemRefType type,
                          const Twine &name) {
  auto fields = memref::ExtractStridedMetadataOp::create(b, buffer);
  SmallVector<Index> sizes = getShape(type.getShape());
  Condition isDense = Index(&b, fields.getOffset()).equals(0);
  Index count = 1;
  for (int64_t dim : llvm::reverse(llvm::seq(type.getRank()))) {
    if (type.isDynamicDim(dim))
      sizes[dim] = Index(&b, fields.getSizes()[dim]);
    Condition isFree = sizes[dim].equals(1);
    isDense =
        isDense & (isFree | Index(&b, fields.getStrides()[dim]).equals(count));
    count = count * sizes[dim];
  }
  cf::AssertOp::create(b, b.materialize(isDense | count.equals(0)),
                       ("pool: " + name +
                        " must be dense, but its descriptor has an offset or "
                        "strides of its own; copy a crop before the call")
                           .str());

  return viewDense(b, buffer, type, sizes);
}

static MemRefType getIfDense(Value value) {
  auto type = dyn_cast<MemRefType>(value.getType());
  return type && type.getLayout().isIdentity() ? type : nullptr;
}

static void checkArgument(func::FuncOp function, BlockArgument argument) {
  std::string name = ("argument " + Twine(argument.getArgNumber()) + " of " +
                      function.getName())
                         .str();
  // An unranked buffer gets its layout from a cast.
  for (Operation *user : llvm::to_vector(argument.getUsers())) {
    auto cast = dyn_cast<memref::CastOp>(user);
    MemRefType type = cast ? getIfDense(cast.getResult()) : nullptr;
    if (!type || !isa<UnrankedMemRefType>(argument.getType()))
      continue;
    IRRewriter rewriter(cast);
    Emitter b(rewriter, cast.getLoc());
    Value ranked = memref::CastOp::create(b, getAnyLayoutType(type), argument);
    b.replace(rewriter, cast, requireDense(b, ranked, type, name));
  }

  MemRefType type = getIfDense(argument);
  if (!type || argument.use_empty())
    return;
  auto uses = llvm::to_vector(llvm::make_pointer_range(argument.getUses()));
  argument.setType(getAnyLayoutType(type));
  auto builder = OpBuilder::atBlockBegin(argument.getOwner());
  Emitter b(builder, argument.getLoc());
  Value dense = requireDense(b, argument, type, name);
  for (OpOperand *use : uses)
    use->set(dense);
}

/// Has the op that names `function`, if it is a call, pass the new types.
static void castOperands(Operation *user, func::FuncOp function) {
  OpBuilder b(user);
  for (auto [operand, type] :
       llvm::zip(user->getOpOperands(), function.getArgumentTypes()))
    if (operand.get().getType() != type)
      operand.set(
          memref::CastOp::create(b, user->getLoc(), type, operand.get()));
}

namespace {

struct PoolCheckDescriptorsPass
    : pool::impl::PoolCheckDescriptorsBase<PoolCheckDescriptorsPass> {
  void runOnOperation() override {
    SymbolTableCollection tables;
    SymbolUserMap users(tables, getOperation());
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal() ||
          !function->hasAttr("llvm.emit_c_interface") ||
          !llvm::all_of(users.getUsers(function), llvm::IsaPred<func::CallOp>))
        continue;
      for (BlockArgument argument : function.getArguments())
        checkArgument(function, argument);
      function.setType(function.getFunctionType().clone(
          function.front().getArgumentTypes(), function.getResultTypes()));
      for (Operation *user : users.getUsers(function))
        castOperands(user, function);
    }
  }
};

} // namespace
