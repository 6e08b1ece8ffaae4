//===- Machine.cpp - The CPU that is compiled for -------------------------===//

#include "Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"

using namespace mlir;
using namespace mlir::pool;

using llvm::createStringError;

static bool knows(const llvm::MCSubtargetInfo &info, StringRef feature) {
  return llvm::any_of(info.getAllProcessorFeatures(),
                      [&](const llvm::SubtargetFeatureKV &known) {
                        return known.Key == feature;
                      });
}

static bool has(const llvm::MCSubtargetInfo &info, StringRef feature) {
  return knows(info, feature) && info.checkFeatures(("+" + feature).str());
}

llvm::Expected<Machine> Machine::create(StringRef name, StringRef cpu,
                                        StringRef given, bool isBareMetal) {
  llvm::Triple triple(llvm::Triple::normalize(
      name.empty() ? llvm::sys::getProcessTriple() : name));
  std::string unused;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, unused);
  if (!target || !target->hasTargetMachine())
    return createStringError("unknown target triple '" + name +
                             "'; --version lists the architectures");
  if (!triple.isArch32Bit() && !triple.isArch64Bit())
    return createStringError("the target '" + name +
                             "' has pointers of neither 32 nor 64 bits");
  isBareMetal |= triple.isOSUnknown();

  llvm::SubtargetFeatures features;
  if (name.empty() && (cpu.empty() || cpu == "native")) {
    cpu = llvm::sys::getHostCPUName();
    for (const auto &[feature, isOn] : llvm::sys::getHostCPUFeatures())
      features.AddFeature(feature, isOn);
  } else if (cpu.empty() && triple.isRISCV()) {
    // As in clang, since LLVM's least RISC-V cannot even multiply.
    features = llvm::SubtargetFeatures(triple.isOSUnknown() ? "+m,+a,+c"
                                                            : "+m,+a,+f,+d,+c");
  }

  auto describe = [&](StringRef core, StringRef list) {
    llvm::TargetOptions options;
    options.FunctionSections = options.DataSections = isBareMetal;
    return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
        triple, core, list, options,
        isBareMetal ? llvm::Reloc::Static : llvm::Reloc::PIC_));
  };

  // LLVM itself would only warn of a name that it does not know.
  std::unique_ptr<llvm::TargetMachine> plain = describe("", "");
  const llvm::MCSubtargetInfo *info = plain->getMCSubtargetInfo();
  if (!cpu.empty() && !info->isCPUStringValid(cpu))
    return createStringError(
        "unknown CPU '" + cpu + "' for the target '" + triple.str() + "'" +
        (name.empty() ? "; name its triple with --target" : ""));
  for (StringRef feature : llvm::split(given, ',')) {
    if (feature.empty())
      continue;
    if (!llvm::SubtargetFeatures::hasFlag(feature) ||
        !knows(*info, feature.drop_front()))
      return createStringError("unknown feature '" + feature +
                               "' for the target '" + triple.str() +
                               "'; each is + or - and a name");
    features.AddFeature(feature);
  }
  if (has(*describe(cpu, features.getString())->getMCSubtargetInfo(), "noarm"))
    features.AddFeature("thumb-mode");
  return Machine{describe(cpu, features.getString()), isBareMetal};
}

StringRef Machine::getKernelTarget() const {
  const llvm::Triple &triple = llvm->getTargetTriple();
  auto is = [&](StringRef feature) {
    return has(*llvm->getMCSubtargetInfo(), feature);
  };
  if (triple.isX86())
    return is("avx512bw") ? "avx512" : "portable";
  if (triple.isAArch64())
    return is("neon") ? "neon" : "scalar";
  if (triple.isRISCV())
    return is("zve64d") ? "rvv" : "scalar";
  if (!triple.isARM() && !triple.isThumb())
    return triple.isArch64Bit() || is("simd128") ? "portable" : "scalar";
  // The vectors of 32-bit NEON flush subnormals, as Helium's do.
  if (is("mve") || is("neon"))
    return "helium";
  return is("dsp") && is("thumb2") && !is("strict-align") &&
                 triple.isLittleEndian()
             ? "dsp"
             : "scalar";
}

unsigned Machine::getPointerBits() const {
  return llvm->getPointerSizeInBits(0);
}

unsigned Machine::getRootBits() const {
  llvm::LLVMContext context;
  llvm::Module module("", context);
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
      llvm::Function::ExternalLinkage, "", module);
  llvm::TargetTransformInfo info = llvm->getTargetTransformInfo(*function);
  if (info.haveFastSqrt(llvm::Type::getDoubleTy(context)))
    return 64;
  return info.haveFastSqrt(llvm::Type::getFloatTy(context)) ? 32 : 0;
}
