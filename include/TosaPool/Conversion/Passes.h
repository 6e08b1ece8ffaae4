//===- Passes.h - Conversions to and from pool ops --------------*- C++ -*-===//

#ifndef TOSAPOOL_CONVERSION_PASSES_H
#define TOSAPOOL_CONVERSION_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace mlir::pool {

/// What the emitted code asserts about dynamic sizes.
enum class RuntimeChecks : uint8_t {
  /// Nothing: no `cf` op is emitted.
  Off,
  /// The window fits, and the sizes that the result type states are right.
  On,
  /// Also that the stride leaves no remainder, where the source forbids one.
  Strict
};

namespace detail {
/// The spellings of `RuntimeChecks` in an option.
llvm::cl::ValuesClass getRuntimeChecksValues();
} // namespace detail

#define GEN_PASS_DECL
#include "TosaPool/Conversion/Passes.h.inc"

// The patterns suit the walk, greedy and conversion drivers. Each erases only
// its own op, or else declines through `notifyMatchFailure` with the IR
// untouched. It is the passes that report errors and erase what became dead.
// The caller loads the dialects that the pass of the same name depends on.

void populateTosaToPoolPatterns(RewritePatternSet &patterns);
void populateOnnxToPoolPatterns(RewritePatternSet &patterns);
void populateTorchToPoolPatterns(RewritePatternSet &patterns);
void populateStablehloToPoolPatterns(RewritePatternSet &patterns);
void populateLinalgToPoolPatterns(RewritePatternSet &patterns);
void populatePoolToLinalgPatterns(
    RewritePatternSet &patterns,
    const ConvertPoolToLinalgOptions &options = {});
void populatePoolToVectorPatterns(
    RewritePatternSet &patterns,
    const ConvertPoolToVectorOptions &options = {});

} // namespace mlir::pool

#endif // TOSAPOOL_CONVERSION_PASSES_H
