//===- PoolOpt.cpp - An opt tool with TosaPool built in -------------------===//

#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Dialect/TosaAdaptivePools.h"
#include "TosaPool/Pipelines.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  registerAllPasses();
  pool::registerPipelines();

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registry.insert<pool::PoolDialect>();
  pool::registerTosaAdaptivePools(registry);
  return asMainReturnCode(
      MlirOptMain(argc, argv, "MLIR's opt tool, with TosaPool\n", registry));
}
