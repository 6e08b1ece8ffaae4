//===- GenericOps.cpp - Elementwise linalg.generic ops --------------------===//

#include "Support/GenericOps.h"

#include "Support/Tensors.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::pool;

SmallVector<Value> pool::emitElementwise(Emitter &b, ValueRange inputs,
                                         ValueRange destinations,
                                         ElementsFn body) {
  SmallVector<Index> shape =
      getShape(cast<ShapedType>(destinations.front().getType()).getShape());
  SmallVector<AffineMap> maps(inputs.size() + destinations.size(),
                              b.getMultiDimIdentityMap(shape.size()));
  SmallVector<utils::IteratorType> iterators(shape.size(),
                                             utils::IteratorType::parallel);
  auto emitBody = [&](OpBuilder &, Location, ValueRange elements) {
    b.emitIn(b.getInsertionBlock(), [&] {
      SmallVector<Index> position;
      for (auto [dim, size] : llvm::enumerate(shape))
        position.push_back({&b,
                            linalg::IndexOp::create(b, dim),
                            {0, size.getBounds().high - 1}});
      linalg::YieldOp::create(b, body(position, elements));
    });
  };
  return linalg::GenericOp::create(b, destinations.getTypes(), inputs,
                                   destinations, maps, iterators, emitBody)
      .getResults();
}

Value pool::mapElements(Emitter &b, Value input, Type elementType,
                        function_ref<Value(Value)> map) {
  Value destination = emptyTensor(b, getShape(b, input), elementType);
  return emitElementwise(b, input, destination,
                         [&](ArrayRef<Index>, ValueRange elements) {
                           return SmallVector<Value>{map(elements.front())};
                         })[0];
}
