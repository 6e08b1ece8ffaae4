//===- CodeGen.cpp - From the LLVM dialect to an object file --------------===//

#include "CodeGen.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Passes/PassBuilder.h"

using namespace mlir;
using namespace mlir::pool;

namespace {
/// The code generator tells the size of a frame only in a warning.
struct Listener : llvm::DiagnosticHandler {
  Listener(Object &object, std::string &error) : object(object), error(error) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    if (const auto *frame = dyn_cast<llvm::DiagnosticInfoStackSize>(&info)) {
      object.stackBytes[frame->getFunction().getName()] +=
          static_cast<int64_t>(frame->getStackSize());
    } else if (info.getSeverity() == llvm::DS_Error && error.empty()) {
      llvm::raw_string_ostream stream(error);
      llvm::DiagnosticPrinterRawOStream printer(stream);
      info.print(printer);
    }
    return true;
  }

  Object &object;
  std::string &error;
};
} // namespace

bool pool::isLibraryFunction(StringRef name) {
  static const llvm::TargetLibraryInfoImpl kLibrary(
      (llvm::Triple("x86_64-linux-gnu")));
  llvm::LibFunc function = llvm::NotLibFunc;
  return kLibrary.getLibFunc(name, function);
}

static void optimize(llvm::Module &module, llvm::TargetMachine &machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager cycles;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(cycles);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, cycles, modules);
  builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O2)
      .run(module, modules);
}

static SmallVector<std::string> listLibraryCalls(ArrayRef<char> bytes,
                                                 char prefix) {
  SmallVector<std::string> calls;
  auto file =
      llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(
          {StringRef(bytes.data(), bytes.size()), ""}));
  if (!file)
    return calls;
  for (const llvm::object::SymbolRef &symbol : (*file)->symbols()) {
    StringRef name = llvm::expectedToOptional(symbol.getName()).value_or("");
    name.consume_front(StringRef(&prefix, 1));
    if (isLibraryFunction(name) && !name.starts_with("_"))
      calls.emplace_back(name);
  }
  llvm::sort(calls);
  return calls;
}

FailureOr<Object> pool::generateCode(ModuleOp source, const Machine &machine) {
  llvm::TargetMachine &target = *machine.llvm;
  llvm::DataLayout layout = target.createDataLayout();
  source->setAttr(
      "llvm.data_layout",
      StringAttr::get(source.getContext(), layout.getStringRepresentation()));
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module =
      translateModuleToLLVMIR(source, context, "tosa-pool-compile");
  if (!module)
    return failure();
  module->setTargetTriple(target.getTargetTriple());

  Object object;
  std::string error;
  context.setDiagnosticHandler(std::make_unique<Listener>(object, error));
  // A frame's size leaves out a return address that the call pushes, and the
  // gap that aligns the frame to the widest vector.
  int64_t gap = target.getTargetTriple().isX86() ? 72 : 16;
  for (llvm::Function &function : *module) {
    if (function.isDeclaration())
      continue;
    object.stackBytes[function.getName()] = gap;
    function.addFnAttr("warn-stack-size", "0");
    function.addFnAttr(llvm::Attribute::NoRedZone);
    function.setDoesNotThrow();
  }
  optimize(*module, target);

  llvm::raw_svector_ostream stream(object.bytes);
  llvm::legacy::PassManager passes;
  if (target.addPassesToEmitFile(passes, stream, nullptr,
                                 llvm::CodeGenFileType::ObjectFile))
    error = "it writes no object files for this target";
  else
    passes.run(*module);
  if (!error.empty())
    return emitError(UnknownLoc::get(source.getContext())) << "LLVM: " << error;
  object.libraryCalls =
      listLibraryCalls(object.bytes, layout.getGlobalPrefix());
  return object;
}
