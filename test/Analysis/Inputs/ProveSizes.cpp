//===- ProveSizes.cpp - The size prover by itself -------------------------===//
//
// usage: ProveSizes FILE
//
// For each cf.assert in the file, prints whether its condition is proved.
//
//===----------------------------------------------------------------------===//

#include "Analysis/SizeProver.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

int main(int argc, char **argv) {
  MLIRContext context;
  context
      .loadDialect<affine::AffineDialect, cf::ControlFlowDialect,
                   func::FuncDialect, scf::SCFDialect, tensor::TensorDialect>();
  auto module =
      argc == 2 ? parseSourceFile<ModuleOp>(argv[1], &context) : nullptr;
  if (!module)
    return EXIT_FAILURE;
  module->walk([](cf::AssertOp claim) {
    pool::SizeProver prover(claim.getLoc());
    bool isProved = prover.proves({&prover.getEmitter(), claim.getArg()});
    llvm::outs() << claim.getMsg() << (isProved ? ": proved\n" : ": open\n");
  });
}
