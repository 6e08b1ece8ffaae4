//===- Main.cpp - tosa-pool-compile's command line and files --------------===//

#include "Compiler.h"
#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Dialect/TosaAdaptivePools.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::pool;
namespace cl = llvm::cl;

namespace {
struct Options {
  cl::OptionCategory own{"Options"};
  cl::opt<std::string> input{cl::Positional, cl::Required, cl::cat(own),
                             cl::desc("FILE")};
  cl::opt<std::string> output{
      "o", cl::Required, cl::cat(own), cl::value_desc("NAME.o"),
      cl::desc("The object file. NAME.h is written beside it")};
  cl::opt<std::string> target{
      "target", cl::cat(own), cl::value_desc("triple"),
      cl::desc("The machine to compile for; by default this one")};
  cl::opt<std::string> cpu{"cpu", cl::cat(own), cl::value_desc("name"),
                           cl::desc("Its CPU, as LLVM names it")};
  cl::opt<std::string> features{
      "features", cl::cat(own), cl::value_desc("+a,-b"),
      cl::desc("What the CPU has or lacks beyond its name")};
  cl::opt<bool> bareMetal{
      "bare-metal", cl::cat(own),
      cl::desc("Use no heap, as for a triple with no operating system")};
  cl::opt<unsigned> stackBytes{
      "stack-bytes", cl::cat(own), cl::value_desc("N"),
      cl::desc("The most stack that a function may take; on bare metal, 16384 "
               "by default")};
  cl::list<std::string> shapes{
      "shape", cl::cat(own), cl::value_desc("1x96"),
      cl::desc("The sizes of one argument; give it once for each, in order")};
  cl::opt<std::string> name{
      "name", cl::cat(own), cl::value_desc("symbol"),
      cl::desc("The name for the file's one public function")};
  cl::opt<bool> explain{
      "explain", cl::cat(own),
      cl::desc("Say what was fused into each pool, and which kernel it got")};
};
} // namespace

static LogicalResult fail(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "tosa-pool-compile") << message << "\n";
  return failure();
}

/// Opens a file that is removed again unless it is kept.
static std::unique_ptr<llvm::ToolOutputFile> create(StringRef path,
                                                    StringRef input) {
  namespace fs = llvm::sys::fs;
  std::string error = ("cannot write '" + path + "': it is ").str();
  std::unique_ptr<llvm::ToolOutputFile> file;
  if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path)))
    error += "not a regular file";
  else if (fs::equivalent(path, input))
    error += "the input";
  else
    file = openOutputFile(path, &error);
  if (!file)
    (void)fail(error);
  return file;
}

static LogicalResult write(llvm::ToolOutputFile &file, ArrayRef<char> bytes) {
  file.os().write(bytes.data(), bytes.size());
  file.os().close();
  std::error_code error = file.os().error();
  file.os().clear_error();
  return error ? fail("cannot write '" + file.outputFilename() +
                      "': " + error.message())
               : success();
}

static FailureOr<Output> compileFile(const Options &options) {
  llvm::Expected<Machine> machine = Machine::create(
      options.target, options.cpu, options.features, options.bareMetal);
  if (!machine)
    return fail(toString(machine.takeError()));
  std::string error;
  std::unique_ptr<llvm::MemoryBuffer> text =
      openInputFile(options.input, &error);
  if (!text)
    return fail(error);

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registry.insert<PoolDialect>();
  registerTosaAdaptivePools(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(text), SMLoc());
  SourceMgrDiagnosticHandler printer(sources, &context);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return failure();
  Request request = {options.shapes, {}, {}, options.explain};
  if (options.name.getNumOccurrences() > 0)
    request.name = options.name;
  if (options.stackBytes.getNumOccurrences() > 0)
    request.stackBytes = options.stackBytes;
  return compile(*module, *machine, request);
}

static LogicalResult run(const Options &options) {
  SmallString<128> headerPath(options.output);
  llvm::sys::path::replace_extension(headerPath, "h");
  if (headerPath == options.output)
    return fail("-o names the object file, and cannot end in .h");
  // Opened first, no file from an earlier run outlives an error.
  auto object = create(options.output, options.input);
  auto header = object ? create(headerPath, options.input) : nullptr;
  if (!header)
    return failure();
  FailureOr<Output> output = compileFile(options);
  if (failed(output) || failed(write(*object, output->object.bytes)) ||
      failed(write(*header, {output->header.data(), output->header.size()})))
    return failure();
  object->keep();
  header->keep();
  return success();
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  registerAllPasses();
  // Some back ends give up in this way on what their CPU cannot do.
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    (void)fail(Twine("LLVM cannot compile this for the target: ") + reason);
    llvm::sys::RunInterruptHandlers();
    std::_Exit(EXIT_FAILURE);
  });

  Options options;
  cl::HideUnrelatedOptions(options.own);
  cl::AddExtraVersionPrinter(
      llvm::TargetRegistry::printRegisteredTargetsForVersion);
  cl::ParseCommandLineOptions(
      argc, argv,
      "Compiles a model with pools to an object file and its C header\n");
  return succeeded(run(options)) ? EXIT_SUCCESS : EXIT_FAILURE;
}
