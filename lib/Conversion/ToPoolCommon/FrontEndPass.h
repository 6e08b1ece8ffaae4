//===- FrontEndPass.h - What front-end passes share -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_FRONTENDPASS_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_FRONTENDPASS_H

#include "Support/Driver.h"

namespace mlir::pool {

/// Remarks on each op under `root` that pools, and that the front end for
/// `source` does not take: one that is not `isRead`. Without `explain`, only on
/// those that another front end takes, and only if it `pointsToOthers`.
void remarkOnUnread(Operation *root, StringRef source, OpFilter isRead,
                    bool explain, bool pointsToOthers);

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
    remarkOnUnread(this->getOperation(), source, isPool, this->explain,
                   this->pointsToOthers);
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
