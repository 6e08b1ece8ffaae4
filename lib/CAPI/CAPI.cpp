//===- CAPI.cpp - The C interface -----------------------------------------===//

#include "TosaPool-c/Dialects.h"
#include "TosaPool-c/Passes.h"
#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Dialect/TosaAdaptivePools.h"
#include "TosaPool/Pipelines.h"

#include "mlir/CAPI/Registration.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Pool, pool, mlir::pool::PoolDialect)

void mlirPoolRegisterTosa(MlirDialectRegistry registry) {
  unwrap(registry)->insert<mlir::tosa::TosaDialect>();
  mlir::pool::registerTosaAdaptivePools(*unwrap(registry));
}

void mlirRegisterPoolPasses() { mlir::pool::registerPipelines(); }
