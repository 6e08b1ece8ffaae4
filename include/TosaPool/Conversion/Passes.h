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

// A pattern that cannot convert its pool emits an error and fails, with the IR
// untouched. The caller loads the dialects that the pass of the same name
// depends on.

void populateTosaToPoolPatterns(RewritePatternSet &patterns);
void populateOnnxToPoolPatterns(RewritePatternSet &patterns);
void populateTorchToPoolPatterns(RewritePatternSet &patterns);
void populatePoolToLinalgPatterns(
    RewritePatternSet &patterns,
    const ConvertPoolToLinalgOptions &options = {});
/// A valid pool that no kernel takes is left alone, without an error.
void populatePoolToVectorPatterns(
    RewritePatternSet &patterns,
    const ConvertPoolToVectorOptions &options = {});

} // namespace mlir::pool

#endif // TOSAPOOL_CONVERSION_PASSES_H
