//===- Dialects.h - The pool dialect, from C ----------------------*- C -*-===//

#ifndef TOSAPOOL_C_DIALECTS_H
#define TOSAPOOL_C_DIALECTS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Declares `mlirGetDialectHandle__pool__`.
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Pool, pool);

/// Adds the TOSA dialect, for which MLIR has no C handle, with the pools of
/// TOSA 1.1.
MLIR_CAPI_EXPORTED void mlirPoolRegisterTosa(MlirDialectRegistry registry);

#ifdef __cplusplus
}
#endif

#endif // TOSAPOOL_C_DIALECTS_H
