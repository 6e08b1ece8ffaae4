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

/// A format whose pools a pipeline reads.
enum class Source : uint8_t { Tosa, Onnx, Torch, Linalg, Stablehlo };

/// What a pipeline does before its back end.
struct SourceOptions {
  Source source = Source::Tosa;
  /// Whether to run `pool-fuse`. By default, only on the way to vectors.
  std::optional<bool> fuse = std::nullopt;
  bool skipUnsupported = false;
  /// Whether a pool of another source gets a remark.
  bool pointsToOthers = true;
};

/// Creates `convert-<source>-to-pool`.
std::unique_ptr<Pass> createFrontEnd(const SourceOptions &from,
                                     bool explain = false);

/// Adds `<source>-pool-to-linalg`.
void buildPoolToLinalgPipeline(OpPassManager &manager,
                               const SourceOptions &from,
                               const ConvertPoolToLinalgOptions &options = {});

/// Adds `<source>-pool-to-vector`.
void buildPoolToVectorPipeline(OpPassManager &manager,
                               const SourceOptions &from,
                               const ConvertPoolToVectorOptions &options = {});

/// The options of `pool-lower-to-llvm`.
struct LLVMPipelineOptions {
  bool openmp = false;
  /// 64 or 32.
  unsigned indexBits = 64;
  bool bareMetal = false;
  /// With `bareMetal`, the most bytes of a function's buffers and scratch.
  int64_t stackBytes = int64_t{16} * 1024;
  /// The CPU, by a name that `convert-pool-to-vector` takes, or empty.
  std::string target{};

  // The rest have no textual form.

  /// Whether functions take plain pointers even without `bareMetal`.
  bool plainPointers = false;
  /// With `bareMetal`, whether a function such as `expf` may be called.
  bool allowLibm = false;
  /// The widest float whose square root is an instruction. By default, 64 bits
  /// where the index has 64, and else none.
  std::optional<unsigned> rootBits = std::nullopt;
};

/// Adds `pool-lower-to-llvm`, which runs on a module. It fails unless MLIR's
/// own passes are registered, and the options are valid.
LogicalResult buildLowerToLLVMPipeline(OpPassManager &manager,
                                       const LLVMPipelineOptions &options);
LogicalResult buildLowerToLLVMPipeline(OpPassManager &manager,
                                       bool openmp = false);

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
