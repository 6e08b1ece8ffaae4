//===- Plugin.cpp - Entry points for mlir-opt -----------------------------===//

#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Dialect/TosaAdaptivePools.h"
#include "TosaPool/Pipelines.h"
#include "VersionGuard.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
mlirGetPassPluginInfo() {
  pool::requireMatchingHost();
  return {MLIR_PLUGIN_API_VERSION, "TosaPool", TOSAPOOL_VERSION,
          pool::registerPipelines};
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  pool::requireMatchingHost();
  return {MLIR_PLUGIN_API_VERSION, "TosaPool", TOSAPOOL_VERSION,
          [](DialectRegistry *registry) {
            registry->insert<pool::PoolDialect>();
            pool::registerTosaAdaptivePools(*registry);
            pool::registerPipelines();
          }};
}
