//===- CheckOverlap.cpp - One pointer that is passed twice ----------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "Support/Casts.h"
#include "Support/Tensors.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLCHECKOVERLAP
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {
struct Argument {
  unsigned number;
  /// The argument, or for a plain pointer the view that gives it its sizes.
  TypedValue<MemRefType> buffer;
  bool isWritten;
};
} // namespace

static SmallVector<Argument> takeUnaliasedArguments(func::FuncOp function) {
  BufferViewFlowAnalysis views(function);
  SmallVector<Argument> arguments;
  for (BlockArgument argument : function.getArguments()) {
    if (!function.removeArgAttr(argument.getArgNumber(), kUnaliased) ||
        argument.use_empty())
      continue;
    Value buffer = argument;
    if (argument.hasOneUse() &&
        isa<memref::ReinterpretCastOp>(*argument.user_begin()))
      buffer = argument.user_begin()->getResult(0);
    auto type = dyn_cast<MemRefType>(buffer.getType());
    if (!type || !type.getLayout().isIdentity() ||
        !type.getElementType().isIntOrFloat())
      continue;
    bool isWritten = llvm::any_of(views.resolve(argument), [](Value view) {
      return llvm::any_of(view.getUsers(), [&](Operation *user) {
        return hasEffect<MemoryEffects::Write>(user, view);
      });
    });
    arguments.push_back({argument.getArgNumber(),
                         cast<TypedValue<MemRefType>>(buffer), isWritten});
  }
  return arguments;
}

/// Whether `other` starts outside `buffer`. Addresses are `type`s, which wrap.
static Condition startsOutside(Emitter &b, TypedValue<MemRefType> buffer,
                               Value other, Type type) {
  Index bytes = getElementBytes(buffer.getType().getElementType());
  for (auto [dim, size] : llvm::enumerate(buffer.getType().getShape()))
    bytes = bytes * (ShapedType::isDynamic(size)
                         ? Index(&b, b.emit<memref::DimOp>(buffer, dim))
                         : size);
  auto getAddress = [&](Value of) {
    return convert(b, memref::ExtractAlignedPointerAsIndexOp::create(b, of),
                   type);
  };
  Value distance = b.emit<arith::SubIOp>(getAddress(other), getAddress(buffer));
  return {&b, b.emit<arith::CmpIOp>(arith::CmpIPredicate::uge, distance,
                                    convert(b, bytes, type))};
}

static Condition isEmpty(Emitter &b, TypedValue<MemRefType> buffer) {
  Condition empty = llvm::is_contained(buffer.getType().getShape(), 0);
  for (int64_t dim : llvm::seq(buffer.getType().getRank()))
    if (buffer.getType().isDynamicDim(dim))
      empty = empty | Index(&b, b.emit<memref::DimOp>(buffer, dim)).equals(0);
  return empty;
}

namespace {
struct PoolCheckOverlapPass
    : pool::impl::PoolCheckOverlapBase<PoolCheckOverlapPass> {
  using Base::Base;

  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal())
        continue;
      SmallVector<Argument> arguments = takeUnaliasedArguments(function);
      for (const Argument &written : arguments)
        for (const Argument &other : arguments)
          if (written.isWritten &&
              (other.isWritten ? other.number < written.number : true))
            check(function, written, other);
    }
  }

  void check(func::FuncOp function, const Argument &written,
             const Argument &other) {
    // The check comes as soon as the sizes of both are known.
    Operation *view = written.buffer.getDefiningOp();
    bool isOtherFirst =
        view && DominanceInfo().properlyDominates(other.buffer, view);
    OpBuilder builder(&getContext());
    builder.setInsertionPointAfterValue(isOtherFirst ? written.buffer
                                                     : other.buffer);
    Emitter b(builder, function.getLoc());
    Type address = b.getIntegerType(indexBits);
    Condition isApart = startsOutside(b, written.buffer, other.buffer, address);
    isApart = isApart & startsOutside(b, other.buffer, written.buffer, address);
    isApart = isApart | isEmpty(b, written.buffer);
    cf::AssertOp::create(
        b, b.materialize(isApart | isEmpty(b, other.buffer)),
        ("pool: arguments " + Twine(std::min(written.number, other.number)) +
         " and " + Twine(std::max(written.number, other.number)) + " of " +
         function.getName() + " overlap, but one of them is written")
            .str());
  }
};
} // namespace
