//===- FrontEndPass.h - What front-end passes share -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_FRONTENDPASS_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_FRONTENDPASS_H

#include "Driver/Driver.h"

namespace mlir::pool {

/// Whether `op` is a pool of any source that has a front end.
bool isSourcePool(Operation *op);

/// Remarks on each pool under `root` that is not of the dialect `source`.
void explainOtherSources(Operation *root, StringRef source);

/// A pass that converts every pool of one source, or refuses it. `Base` is its
/// generated class.
template <typename Base>
class FrontEndPass : public Base {
public:
  using Base::Base;

protected:
  /// Runs `patterns` on the ops that are pools of the dialect `source`.
  void convert(StringRef source, OpFilter isPool,
               OpFilter isErasable = nullptr) {
    if (this->explain)
      explainOtherSources(this->getOperation(), source);
    if (failed(convertPools(
            this->getOperation(), patterns, isPool,
            this->skipUnsupported ? "left for another tool" : "", isErasable)))
      this->signalPassFailure();
  }

  /// Builds `patterns`, for `initialize`.
  LogicalResult setPatterns(MLIRContext *context,
                            function_ref<void(RewritePatternSet &)> populate) {
    patterns = buildPatterns(context, populate);
    return success();
  }

private:
  FrozenRewritePatternSet patterns;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_FRONTENDPASS_H
