//===- FlatPool.cpp - A pool on flat tensors ------------------------------===//

#include "Conversion/PoolToVector/FlatPool.h"
#include "Analysis/Stores.h"
#include "Conversion/FromPoolCommon/Lowering.h"
#include "Conversion/PoolToVector/Kernels/Magnitudes.h"
#include "Conversion/PoolToVector/Memory/Tasks.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pool;

namespace {
/// Emits the kernels of a plan, each under what it needs.
struct PlanEmitter {
  Values emit(ArrayRef<Choice> choices) const;
  Values emitKernel(const Choice &choice) const;

  Emitter &b;
  const Job &job;
  const ConvertPoolToVectorOptions &options;
  const Target &target;
  const Placement &output;
  View view;
  /// Both are flat.
  Value input;
  Values destinations;
  DenseMap<Value, Value> flat = DenseMap<Value, Value>();
};
} // namespace

Values PlanEmitter::emitKernel(const Choice &choice) const {
  const KernelPlan &plan = *choice.kernel;
  if (options.trace)
    vector::PrintOp::create(b, (plan.name + " " + choice.special + "\n").str());
  std::unique_ptr<Reduction> any =
      createVectorReduction(job, target, /*isModerate=*/false);
  std::unique_ptr<Reduction> moderate =
      createVectorReduction(job, target, /*isModerate=*/true);
  View seen = choice.see(view);
  auto emitTask = [&](const Task &task, BufferGroup &results) {
    auto getKernel = [&](const Reduction &reduction) -> Kernel {
      return {{b, reduction}, job,   target,  seen, task,
              output,         input, results, flat};
    };
    emitIf(
        b, choice.checksMagnitudes ? isInputModerate(getKernel(*any)) : false,
        [&] { plan.emit(getKernel(*moderate)); },
        [&] { plan.emit(getKernel(*any)); });
  };
  return forEachTask(b, seen, options.parallel ? plan.grain : std::nullopt,
                     destinations, emitTask);
}

Values PlanEmitter::emit(ArrayRef<Choice> choices) const {
  return emitChoice(
      b, choices.size() == 1 ? true : choices.front().kernel->isUsable(view),
      [&] { return emitKernel(choices.front()); },
      [&] { return emit(choices.drop_front()); });
}

/// Whether `insertion` writes to where `slice` was taken from.
static bool undoes(Operation *insertion, tensor::ExtractSliceOp slice) {
  auto place = dyn_cast<OffsetSizeAndStrideOpInterface>(insertion);
  return place && insertion->getOperand(1) == slice.getSource() &&
         place.isSameAs(slice, isEqualConstantIntOrValue);
}

/// The op that puts the result of `op` back into the slice `destination`, and
/// is all that reads it. Null if there is none.
static Operation *findInsertion(PoolOpInterface op, Value destination) {
  auto slice = skipCast(destination).getDefiningOp<tensor::ExtractSliceOp>();
  Operation *reader = findStore(op.getOutput());
  return slice && reader && op->getNumResults() == 1 && undoes(reader, slice)
             ? reader
             : nullptr;
}

FlatPool::FlatPool(Emitter &b, PoolOpInterface op, const Job &job)
    : input(Placement::find(b, job.input)), b(b), job(job) {
  size_t rank = job.resultShape.size();
  output = {nullptr, job.resultShape, SmallVector<Index>(rank),
            SmallVector<bool>(rank)};
  Value destination = job.getDestination(0);
  Operation *found = destination ? findInsertion(op, destination) : nullptr;
  if (Placement slice = found ? Placement::find(b, destination) : output;
      slice.base && slice.base != destination) {
    output = slice;
    insertion = found;
  }
}

static Value flatten(Emitter &b, Value tensor) {
  return mergeDims(b, tensor, 0, cast<ShapedType>(tensor.getType()).getRank());
}

Values FlatPool::emit(RewriterBase &rewriter, const VectorPlan &plan,
                      const ConvertPoolToVectorOptions &options) const {
  if (job.isSafe.isFalse())
    return getOrCreateDestinations(b, job, job.resultShape);
  Value flatInput = flatten(b, input.base);
  Values destinations =
      getOrCreateDestinations(b, job, getProduct(job.resultShape));
  if (insertion)
    destinations = {output.base};
  // A destination of the wrong shape is given back as it is.
  SmallVector<SmallVector<Index>, 2> shapes;
  for (auto [index, destination] : llvm::enumerate(destinations)) {
    shapes.push_back(job.getDestination(index) ? getShape(b, destination)
                                               : job.resultShape);
    destination = flatten(b, destination);
  }

  // With no outputs the input may be too small for the window, or empty.
  Values results = emitChoice(
      b, job.isSafe & (getProduct(job.geometry.outputShape) > 0),
      [&] {
        PlanEmitter emitter = {b,         job,
                               options,   plan.target,
                               output,    View::get(job, input, output),
                               flatInput, destinations};
        for (Value tensor : job.spec.after.inputs)
          if (getReach(tensor) == Reach::Element)
            emitter.flat[tensor] = flatten(b, tensor);
        return emitter.emit(plan.choices);
      },
      [&] { return destinations; });
  for (auto [result, shape] : llvm::zip_equal(results, shapes))
    result = splitDim(b, result, 0, shape);
  if (!insertion)
    return results;

  // Putting the slice back now changes nothing, and bufferizes to nothing.
  Value whole = castTensor(b, results.front(), output.base.getType());
  if (isa<tensor::InsertSliceOp>(insertion))
    rewriter.modifyOpInPlace(insertion,
                             [&] { insertion->setOperand(1, whole); });
  Operation *slice = skipCast(job.getDestination(0)).getDefiningOp()->clone();
  slice->setOperand(0, whole);
  return b.insert(slice)->getResults();
}
