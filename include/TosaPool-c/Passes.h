//===- Passes.h - TosaPool's passes, from C -----------------------*- C -*-===//

#ifndef TOSAPOOL_C_PASSES_H
#define TOSAPOOL_C_PASSES_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Registers the passes and the pipelines under their textual names, for
/// `mlirParsePassPipeline`. Further calls do nothing.
MLIR_CAPI_EXPORTED void mlirRegisterPoolPasses(void);

#ifdef __cplusplus
}
#endif

#endif // TOSAPOOL_C_PASSES_H
