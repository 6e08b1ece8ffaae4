//===- MyOpt.cpp - An opt tool with TosaPool built in ---------------------===//

#include "TosaPool/Pipelines.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::pool::registerPipelines();

  // Only what the input holds: the pipelines load the dialects that they emit.
  mlir::DialectRegistry registry;
  registry.insert<mlir::func::FuncDialect, mlir::tosa::TosaDialect>();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "An opt tool with TosaPool\n", registry));
}
