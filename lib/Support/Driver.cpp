//===- Driver.cpp - Applying patterns to pools alone ----------------------===//

#include "Support/Driver.h"

#include "Support/Reason.h"
#include "TosaPool/Dialect/Pool.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

class Driver : RewriterBase::Listener {
public:
  Driver(MLIRContext *context, const FrozenRewritePatternSet &patterns,
         OpFilter isErasable)
      : rewriter(context), applicator(patterns), isErasable(isErasable) {
    rewriter.setListener(this);
    applicator.applyDefaultCostModel();
  }

  void run(ArrayRef<Operation *> candidates, DeclineFn onDecline,
           DeclineFn onFollowUp);

private:
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint /*previous*/) override {
    if (isa<PoolOpInterface>(op))
      followUps.insert(op);
  }
  using Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange /*values*/) override {
    followUps.insert_range(op->getUsers());
  }
  void notifyOperationErased(Operation *op) override;
  void notifyMatchFailure(Location loc,
                          function_ref<void(Diagnostic &)> describe) override;

  LogicalResult rewrite(Operation *op);

  PatternRewriter rewriter;
  PatternApplicator applicator;
  OpFilter isErasable;
  DenseSet<Operation *> pending;
  SetVector<Operation *> followUps;
  /// The producers of what erased ops used.
  SetVector<Operation *> maybeDead;
  Decline decline;
};

} // namespace

/// Whether `op` is a pool that checks something at run time, and so stays even
/// if it is unused.
static bool mayFailCheck(Operation *op) {
  auto pool = dyn_cast<PoolOpInterface>(op);
  return pool && (op->getNumOperands() > 1 ||
                  !(pool.getAllowEmpty() ||
                    pool.getInput().getType().hasStaticShape()));
}

void Driver::notifyOperationErased(Operation *op) {
  for (Value operand : op->getOperands())
    if (Operation *producer = operand.getDefiningOp())
      maybeDead.insert(producer);
  pending.erase(op);
  followUps.remove(op);
  maybeDead.remove(op);
}

void Driver::notifyMatchFailure(Location loc,
                                function_ref<void(Diagnostic &)> describe) {
  if (decline.isUnsupported)
    return;
  Diagnostic diagnostic(loc, DiagnosticSeverity::Remark);
  describe(diagnostic);
  decline = {diagnostic.str(), Reason::isUnsupported(diagnostic)};
}

LogicalResult Driver::rewrite(Operation *op) {
  decline = {};
  if (failed(applicator.matchAndRewrite(op, rewriter)))
    return failure();
  while (!maybeDead.empty()) {
    Operation *producer = maybeDead.pop_back_val();
    if (producer->use_empty() && !mayFailCheck(producer) &&
        (wouldOpBeTriviallyDead(producer) ||
         (isErasable && isErasable(producer))))
      rewriter.eraseOp(producer);
  }
  return success();
}

void Driver::run(ArrayRef<Operation *> candidates, DeclineFn onDecline,
                 DeclineFn onFollowUp) {
  pending.insert_range(candidates);
  for (Operation *op : candidates) {
    if (!pending.erase(op))
      continue;
    if (failed(rewrite(op)) && onDecline)
      onDecline(op, decline);
    while (!followUps.empty())
      if (Operation *next = followUps.pop_back_val();
          failed(rewrite(next)) && onFollowUp)
        onFollowUp(next, decline);
  }
}

FrozenRewritePatternSet
pool::buildPatterns(MLIRContext *context,
                    function_ref<void(RewritePatternSet &)> populate) {
  RewritePatternSet patterns(context);
  populate(patterns);
  return patterns;
}

void pool::applyPatterns(Operation *root,
                         const FrozenRewritePatternSet &patterns,
                         OpFilter isCandidate, DeclineFn onDecline,
                         OpFilter isErasable, bool isBackwards,
                         DeclineFn onFollowUp) {
  SmallVector<Operation *> candidates;
  root->walk([&](Operation *op) {
    if (op != root && isCandidate(op))
      candidates.push_back(op);
  });
  if (isBackwards)
    std::reverse(candidates.begin(), candidates.end());
  if (!candidates.empty())
    Driver(root->getContext(), patterns, isErasable)
        .run(candidates, onDecline, onFollowUp);
}

LogicalResult pool::convertPools(Operation *root,
                                 const FrozenRewritePatternSet &patterns,
                                 OpFilter isPool, StringRef skipNote,
                                 OpFilter isErasable) {
  LogicalResult result = success();
  auto report = [&](Operation *op, const Decline &decline) {
    if (decline.isUnsupported && !skipNote.empty())
      emitRemark(op->getLoc()) << decline.reason << "; " << skipNote;
    else
      result = op->emitOpError(decline.reason);
  };
  applyPatterns(root, patterns, isPool, report, isErasable);
  return result;
}
