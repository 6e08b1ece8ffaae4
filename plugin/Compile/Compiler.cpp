//===- Compiler.cpp - From a module to an object --------------------------===//

#include "Compiler.h"
#include "Header.h"
#include "Shapes.h"
#include "TosaPool/Pipelines.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::pool;

/// Turns the pools of every source but linalg into pool ops, with the sizes and
/// the name that `request` gives.
static LogicalResult prepare(ModuleOp module, const Request &request) {
  SmallVector<func::FuncOp> functions = getPublicFunctions(module);
  if (functions.empty())
    return emitError(module.getLoc()) << "the file has no public function";
  if (functions.size() > 1 && (request.name || !request.shapes.empty()))
    return emitError(module.getLoc())
           << (request.name ? "--name" : "--shape")
           << " needs a file with one public function, and this has "
           << functions.size();

  PassManager frontEnds(module.getContext());
  for (Source source :
       {Source::Tosa, Source::Onnx, Source::Torch, Source::Stablehlo})
    frontEnds.addPass(createFrontEnd({source,
                                      {},
                                      /*skipUnsupported=*/false,
                                      /*pointsToOthers=*/false}));
  if (failed(frontEnds.run(module)))
    return failure();
  useBuiltinEdges(module);

  if (request.name && *request.name != functions.front().getName()) {
    SymbolTable symbols(module);
    if (symbols.lookup(*request.name) ||
        failed(symbols.rename(functions.front(), *request.name)))
      return emitError(module.getLoc())
             << "--name=" << *request.name << " is taken in the file";
  }
  if (!request.shapes.empty()) {
    PassManager inliner(module.getContext());
    inliner.addPass(createInlinerPass());
    if (failed(inliner.run(module)) ||
        failed(fixShapes(functions.front(), request.shapes)))
      return failure();
    ScopedDiagnosticHandler blame(module.getContext(), [](Diagnostic &error) {
      error << ", with the sizes that --shape gives";
      return failure();
    });
    if (failed(refineShapes(module)))
      return failure();
  }
  return success();
}

namespace {

/// One try at compiling. What it has to say waits until it is known to be the
/// last.
class Attempt {
public:
  /// The kernels get at most `scratchBytes`, or if that is negative, what their
  /// target allows.
  Attempt(ModuleOp source, const Machine &machine, const Request &request,
          int64_t scratchBytes);

  /// The most stack that any function takes.
  int64_t getStackBytes() const {
    return *llvm::max_element(llvm::make_second_range(object->stackBytes));
  }
  /// Emits the diagnostics, and gives the object.
  FailureOr<Object> finish(MLIRContext *context) {
    for (Diagnostic &diagnostic : diagnostics)
      context->getDiagEngine().emit(std::move(diagnostic));
    return std::move(object);
  }

  FailureOr<Object> object = failure();

private:
  std::vector<Diagnostic> diagnostics;
};

} // namespace

Attempt::Attempt(ModuleOp source, const Machine &machine,
                 const Request &request, int64_t scratchBytes) {
  ScopedDiagnosticHandler hold(
      source.getContext(), [&](Diagnostic &diagnostic) {
        // The ops that it may refer to are about to go.
        diagnostics.emplace_back(diagnostic.getLocation(),
                                 diagnostic.getSeverity())
            << diagnostic.str();
      });
  ConvertPoolToVectorOptions kernels;
  kernels.target = machine.getKernelTarget();
  kernels.explain = request.explain;
  kernels.scratchBytes = scratchBytes;
  LLVMPipelineOptions rest;
  rest.indexBits = machine.getPointerBits();
  rest.bareMetal = machine.isBareMetal;
  rest.stackBytes = request.stackBytes.value_or(rest.stackBytes);
  rest.target = kernels.target;
  rest.plainPointers = rest.allowLibm = true;
  rest.rootBits = machine.getRootBits();

  PassManager passes(source.getContext());
  // Verifying after each of so many passes would take a good part of the time.
  passes.enableVerifier(false);
  buildPoolToVectorPipeline(passes,
                            {Source::Linalg,
                             {},
                             /*skipUnsupported=*/false,
                             /*pointsToOthers=*/false},
                            kernels);
  OwningOpRef<ModuleOp> module = source.clone();
  if (failed(buildLowerToLLVMPipeline(passes, rest)) ||
      failed(passes.run(*module)))
    return;
  object = generateCode(*module, machine);
  if (failed(object) || !(request.stackBytes || machine.isBareMetal) ||
      getStackBytes() <= rest.stackBytes)
    return;
  emitError(source.getLoc())
      << "the code takes " << getStackBytes()
      << " bytes of stack, which is past --stack-bytes=" << rest.stackBytes;
  object = failure();
}

/// The first try has the fastest kernels. If those do not fit the stack, a try
/// with no scratch shows how much room is left for it.
static FailureOr<Object> fitToStack(ModuleOp module, const Machine &machine,
                                    const Request &request) {
  MLIRContext *context = module.getContext();
  Attempt fastest(module, machine, request, /*scratchBytes=*/-1);
  if (succeeded(fastest.object) || !machine.isBareMetal)
    return fastest.finish(context);
  Attempt leanest(module, machine, request, /*scratchBytes=*/0);
  if (failed(leanest.object))
    return leanest.finish(context);
  // A kernel with scratch also spills more registers.
  constexpr int64_t kSpillBytes = 256;
  int64_t room = request.stackBytes.value_or(LLVMPipelineOptions().stackBytes) -
                 leanest.getStackBytes() - kSpillBytes;
  if (room <= 0)
    return leanest.finish(context);
  Attempt between(module, machine, request, room);
  return (succeeded(between.object) ? between : leanest).finish(context);
}

FailureOr<Output> pool::compile(ModuleOp module, const Machine &machine,
                                const Request &request) {
  if (failed(prepare(module, request)) || failed(prepareForC(module)))
    return failure();
  FailureOr<Object> object = fitToStack(module, machine, request);
  if (failed(object))
    return failure();
  std::string header = writeHeader(module, *object);
  return Output{std::move(*object), header};
}
