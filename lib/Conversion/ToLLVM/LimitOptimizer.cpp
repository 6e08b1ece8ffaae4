//===- LimitOptimizer.cpp - What LLVM may not do to our code --------------===//

#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLLIMITOPTIMIZER
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {
struct PoolLimitOptimizerPass
    : pool::impl::PoolLimitOptimizerBase<PoolLimitOptimizerPass> {
  using Base::Base;

  void runOnOperation() override {
    // The compiler that follows brings its own, whole data layout.
    getOperation()->removeAttr("dlti.dl_spec");
    Builder b(&getContext());
    SmallVector<Attribute> limits;
    // This stops both vectorizers, also in a caller that inlines the function.
    if (!vectorize)
      limits.push_back(b.getStringAttr("noimplicitfloat"));
    // The kernels are unrolled as far as pays, and LLVM would go on to many
    // times their size.
    if (small)
      limits.append({b.getStringAttr("nounwind"), b.getStringAttr("optsize")});
    for (auto function : getOperation().getOps<LLVM::LLVMFuncOp>()) {
      SetVector<Attribute> all(limits.begin(), limits.end());
      if (ArrayAttr own = function.getPassthroughAttr())
        all.insert_range(own);
      if (!function.isExternal() && !all.empty())
        function.setPassthroughAttr(b.getArrayAttr(all.getArrayRef()));
    }
  }
};
} // namespace
