//===- Lowering.cpp - What each back end's pattern does -------------------===//

#include "Conversion/FromPoolCommon/Lowering.h"

#include "Support/Tensors.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

void pool::lowerPool(RewriterBase &rewriter, PoolOpInterface op,
                     RuntimeChecks checks,
                     function_ref<Values(Emitter &, const Job &)> emitResults) {
  Emitter b(rewriter, op.getLoc());
  Job job = emitChecks(b, op, checks);
  auto castToResults = [&](Values results) {
    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
      result = castTensor(b, result, type);
    return results;
  };
  auto emitEmpty = [&] {
    SmallVector<Index> shape = getShape(op.getOutput().getType().getShape());
    for (auto [size, given] : llvm::zip_equal(shape, job.geometry.outputShape))
      if (!size.getConstant())
        size = given;
    return castToResults(
        llvm::map_to_vector(op->getResultTypes(), [&](Type type) {
          return emptyTensor(b, shape, getElementTypeOrSelf(type));
        }));
  };

  // A slice or a pad of a statically empty tensor would not bufferize.
  bool isEmpty = llvm::is_contained(op.getInput().getType().getShape(), 0) ||
                 llvm::is_contained(op.getOutput().getType().getShape(), 0);
  // Canonicalization takes a cast's word for the sizes, so a pool that is less
  // static than its result must not run unless they are right.
  Values results = emitChoice(
      b, Condition(!isEmpty) & givesStatedShape(op, job),
      [&] { return castToResults(emitResults(b, job)); }, emitEmpty);
  b.replace(rewriter, op, results);
}
