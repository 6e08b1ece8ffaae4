//===- Elementwise.cpp - Elementwise maps over tensors --------------------===//

#include "Support/Elementwise.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::pool;

SmallVector<Value>
pool::emitParallelGeneric(Emitter &b, ValueRange inputs,
                          ValueRange destinations,
                          function_ref<SmallVector<Value>(ValueRange)> body) {
  int64_t rank = cast<ShapedType>(destinations.front().getType()).getRank();
  SmallVector<AffineMap> maps(inputs.size() + destinations.size(),
                              b.getMultiDimIdentityMap(rank));
  SmallVector<utils::IteratorType> iterators(rank,
                                             utils::IteratorType::parallel);
  return linalg::GenericOp::create(
             b, destinations.getTypes(), inputs, destinations, maps, iterators,
             [&](OpBuilder &, Location, ValueRange elements) {
               linalg::YieldOp::create(b, body(elements));
             })
      .getResults();
}

Value pool::mapElements(Emitter &b, Value input, Value destination,
                        function_ref<Value(Value)> map) {
  return emitParallelGeneric(b, input, destination, [&](ValueRange elements) {
    return SmallVector<Value>{map(elements.front())};
  })[0];
}

SmallVector<Index> pool::getLoopPosition(Emitter &b, unsigned rank) {
  return llvm::map_to_vector(llvm::seq(rank), [&](unsigned loop) {
    return Index(b, linalg::IndexOp::create(b, loop));
  });
}
