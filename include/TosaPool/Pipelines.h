//===- Pipelines.h - TosaPool's pass pipelines ------------------*- C++ -*-===//
//
// Each pipeline is a front end followed by a back end. It runs on a module or
// on any function-like op, and loads the dialects that it emits.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_PIPELINES_H
#define TOSAPOOL_PIPELINES_H

#include "TosaPool/Conversion/Passes.h"

namespace mlir::pool {

/// Adds `tosa-pool-to-linalg`.
void buildTosaPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options = {});

/// Adds `tosa-pool-to-vector`.
void buildTosaPoolToVectorPipeline(
    OpPassManager &manager, const ConvertPoolToVectorOptions &options = {});

/// Adds `onnx-pool-to-linalg`.
void buildOnnxPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options = {});

/// Adds `torch-pool-to-linalg`.
void buildTorchPoolToLinalgPipeline(
    OpPassManager &manager, const ConvertPoolToLinalgOptions &options = {});

/// Registers the pipelines, and the passes in them, under their textual names.
/// Further calls do nothing.
void registerPipelines();

} // namespace mlir::pool

#endif // TOSAPOOL_PIPELINES_H
