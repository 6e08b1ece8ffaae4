//===- LowerAsserts.cpp - Assertions that are heard -----------------------===//

#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLLOWERASSERTS
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {

/// Emits the calls that print a message and end the process.
class Reporter {
public:
  explicit Reporter(ModuleOp module) : module(module) {}

  LogicalResult report(ImplicitLocOpBuilder &b, StringRef message);

private:
  Value getText(ImplicitLocOpBuilder &b, StringRef text);

  ModuleOp module;
  SymbolTableCollection tables;
  llvm::StringMap<LLVM::GlobalOp> texts;
};

struct PoolLowerAssertsPass
    : pool::impl::PoolLowerAssertsBase<PoolLowerAssertsPass> {
  using Base::Base;

  void runOnOperation() override {
    Reporter reporter(getOperation());
    getOperation().walk([&](cf::AssertOp op) {
      ImplicitLocOpBuilder b(op.getLoc(), op);
      auto branch = scf::IfOp::create(b, op.getArg(), /*withElseRegion=*/true);
      b.setInsertionPointToStart(branch.elseBlock());
      if (trap)
        LLVM::Trap::create(b);
      else if (failed(reporter.report(b, op.getMsg())))
        signalPassFailure();
      op.erase();
    });
  }
};

} // namespace

Value Reporter::getText(ImplicitLocOpBuilder &b, StringRef text) {
  LLVM::GlobalOp &global = texts[text];
  if (!global) {
    OpBuilder detached(b.getContext());
    global = LLVM::GlobalOp::create(
        detached, b.getLoc(),
        LLVM::LLVMArrayType::get(b.getI8Type(), text.size() + 1),
        /*isConstant=*/true, LLVM::Linkage::Private,
        ("pool_message_" + Twine(texts.size())).str(),
        b.getStringAttr(text.str() + '\0'));
    tables.getSymbolTable(module).insert(global, module.getBody()->begin());
  }
  return LLVM::AddressOfOp::create(b, global);
}

LogicalResult Reporter::report(ImplicitLocOpBuilder &b, StringRef message) {
  // `stderr` is a macro, so `perror` is the one way to it that every C library
  // has. It appends what `errno` says, which the last line of the text labels.
  Type none = b.getType<LLVM::LLVMVoidType>();
  FailureOr<LLVM::LLVMFuncOp> print = LLVM::lookupOrCreateFn(
      b, module, "perror", b.getType<LLVM::LLVMPointerType>(), none);
  FailureOr<LLVM::LLVMFuncOp> abort =
      LLVM::lookupOrCreateFn(b, module, "abort", {}, none);
  if (failed(print) || failed(abort))
    return failure();

  LLVM::CallOp::create(b, *print, getText(b, (message + "\nerrno").str()));
  LLVM::CallOp::create(b, *abort, ValueRange());
  return success();
}
