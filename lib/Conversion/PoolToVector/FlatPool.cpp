//===- FlatPool.cpp - A pool on flat tensors ------------------------------===//

#include "Conversion/PoolToVector/FlatPool.h"
#include "Analysis/Motion.h"
#include "Analysis/SizeProver.h"
#include "Conversion/FromPoolCommon/Lowering.h"
#include "Conversion/PoolToVector/Kernels/Flushing.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"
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
  bool readsResults;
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
  bool isWatched = any->tracksBits() && plan.name != "scalar";
  bool isShared = options.parallel && plan.grain && !isWatched;
  auto emitTask = [&](const Task &task, BufferGroup &results) {
    // A kernel that reads the tensor that it writes must read its latest value.
    Buffer apart(b, input);
    const Buffer &source = readsResults && !isShared ? results.front() : apart;
    std::optional<FlushWatch> watch;
    if (isWatched)
      watch.emplace(b);
    auto getKernel = [&](const Reduction &reduction) -> Kernel {
      return {{b, reduction}, job,    target,  seen, task,
              output,         source, results, flat, watch ? &*watch : nullptr};
    };
    emitIf(
        b, choice.checksMagnitudes ? isInputModerate(getKernel(*any)) : false,
        [&] { plan.emit(getKernel(*moderate)); },
        [&] { plan.emit(getKernel(*any)); });
    emitIf(b, watch ? watch->hasSeenTinyWindow() : false,
           [&] { planScalar("")->emit(getKernel(*any)); });
  };
  return forEachTask(b, seen, isShared ? plan.grain : std::nullopt,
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

/// The tensor that `tensor` is a slice, a reshape or a cast of.
static Value skipViews(Value tensor) {
  // In a graph region, the values can form a cycle.
  constexpr int kMaxSteps = 16;
  for (int step = 0; step < kMaxSteps; ++step)
    if (isa_and_nonnull<tensor::CastOp, tensor::CollapseShapeOp,
                        tensor::ExpandShapeOp, tensor::ExtractSliceOp,
                        tensor::ReshapeOp>(tensor.getDefiningOp()))
      tensor = tensor.getDefiningOp()->getOperand(0);
  return tensor;
}

/// Whether `input` is a slice of the same tensor as `slice` that is known to
/// share no element with it, as the earlier parts of a concat are.
static bool liesBeside(Value input, tensor::ExtractSliceOp slice) {
  auto other = skipCast(input).getDefiningOp<tensor::ExtractSliceOp>();
  if (!other || other.getSource() != slice.getSource() ||
      !other.hasUnitStride() ||
      other.getType().getRank() != slice.getSourceType().getRank())
    return false;
  SizeProver prover(slice.getLoc());
  auto endsBefore = [&](tensor::ExtractSliceOp first,
                        tensor::ExtractSliceOp second, int64_t dim) {
    return prover.proves(prover.read(first.getMixedOffsets()[dim]) +
                             prover.read(first.getMixedSizes()[dim]) <=
                         prover.read(second.getMixedOffsets()[dim]));
  };
  return llvm::any_of(llvm::seq(other.getType().getRank()), [&](int64_t dim) {
    return endsBefore(other, slice, dim) || endsBefore(slice, other, dim);
  });
}

/// The op that puts the result of `op` back into the slice `destination`, and
/// is all that reads it. Null if there is none, or if the pool may read what it
/// overwrites, for which bufferization would copy the whole tensor.
static Operation *findInsertion(PoolOpInterface op, Value destination) {
  auto slice = skipCast(destination).getDefiningOp<tensor::ExtractSliceOp>();
  Operation *store = findStore(op.getOutput());
  auto isSliced = [&](Value read) {
    return skipViews(read) == skipViews(slice);
  };
  return slice && store && op->getNumResults() == 1 && undoes(store, slice) &&
                 canStoreEarly(store, op) &&
                 (!isSliced(op.getInput()) ||
                  liesBeside(op.getInput(), slice)) &&
                 llvm::none_of(op.getBeforeInputs(), isSliced) &&
                 llvm::none_of(op.getAfterInputs(), isSliced)
             ? store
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
  Values destinations;
  for (auto [index, element] : llvm::enumerate(job.getResultElements())) {
    Value given = job.getDestination(index);
    destinations.push_back(
        given ? given
              : allocateTensor(b, getProduct(job.resultShape), element));
  }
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
        PlanEmitter emitter = {
            b,           job,          options,
            plan.target, output,       View::get(job, input, output),
            flatInput,   destinations, insertion && input.base == output.base};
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
