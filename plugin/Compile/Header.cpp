//===- Header.cpp - The C declarations of a module's functions ------------===//

#include "Header.h"
#include "Support/Storage.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::pool;

/// The keywords of C and C++, and what the header or a compiler defines.
static constexpr StringLiteral kReserved =
    "^(alignas|alignof|and|and_eq|asm|auto|bitand|bitor|bool|break|case|catch|"
    "char|class|co_await|co_return|co_yield|compl|concept|const|const_cast|"
    "consteval|constexpr|constinit|continue|decltype|default|delete|do|double|"
    "dynamic_cast|else|enum|explicit|export|extern|false|float|for|friend|goto|"
    "if|inline|int|linux|long|main|mutable|namespace|new|noexcept|not|not_eq|"
    "nullptr|offsetof|operator|or|or_eq|private|protected|public|register|"
    "reinterpret_cast|requires|restrict|return|short|signed|sizeof|static|"
    "static_assert|static_cast|std|struct|switch|template|this|thread_local|"
    "throw|true|try|typedef|typeid|typename|typeof|typeof_unqual|union|unix|"
    "unreachable|unsigned|using|virtual|void|volatile|while|xor|xor_eq|abort|"
    "index|NULL|(u?int.*|size|ptrdiff|nullptr|max_align|w?char.*)_t|"
    "[A-Z0-9_]+_(MAX|MIN|C|WIDTH|STACK_BYTES)|_[A-Z_].*)$";

static bool canSpell(StringRef name) {
  return llvm::Regex("^[A-Za-z_][A-Za-z0-9_]*$").match(name) &&
         !name.contains('\n') && !llvm::Regex(kReserved).match(name) &&
         !isLibraryFunction(name);
}

/// The C type that stores an `element` of a buffer, or empty if there is none.
static std::string getStoredType(Type element) {
  if (element.isIndex())
    return "size_t";
  if (element.isF32() || element.isF64())
    return element.isF32() ? "float" : "double";
  Type storage = getStorageType(element);
  if (!storage.isIntOrFloat() || storage.getIntOrFloatBitWidth() > 64)
    return "";
  unsigned bits = storage.getIntOrFloatBitWidth();
  bool isSigned =
      storage.isInteger() && bits > 1 && !hasUnsignedStorage(element);
  return llvm::formatv("{0}int{1}_t", isSigned ? "" : "u",
                       std::max<uint64_t>(llvm::PowerOf2Ceil(bits), 8));
}

/// What a caller must know of an `element` that C has no type for, or empty.
static std::string describeBits(Type element) {
  Type storage = getStorageType(element);
  if (storage.isIndex() || storage.isF32() || storage.isF64())
    return "";
  unsigned bits = storage.getIntOrFloatBitWidth();
  if (isa<FloatType>(storage))
    return llvm::formatv(", each the bits of an {0}", storage);
  if (bits == 1)
    return ", each 0 or 1";
  return bits < 8 || !llvm::isPowerOf2_32(bits)
             ? llvm::formatv(", each in its low {0} bits", bits).str()
             : "";
}

static bool canPass(Type type) {
  if (getStoredType(getElementTypeOrSelf(type)).empty())
    return false;
  // C would pass the bits of a narrow float where LLVM does not look for them.
  return isa<TensorType, BaseMemRefType>(type) || type.isIntOrIndex() ||
         type.isF32() || type.isF64();
}

SmallVector<func::FuncOp> pool::getPublicFunctions(ModuleOp module) {
  return llvm::filter_to_vector(
      module.getOps<func::FuncOp>(), [](func::FuncOp function) {
        return function.isPublic() && !function.isExternal();
      });
}

LogicalResult pool::prepareForC(ModuleOp module) {
  llvm::StringSet<> macros;
  for (func::FuncOp function : getPublicFunctions(module)) {
    StringRef name = function.getName();
    if (!canSpell(name) || !macros.insert(name.upper()).second)
      return emitError(function.getLoc())
             << "a C header cannot declare a function called "
             << function.getNameAttr() << "; give it another name with --name";
    for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                              function.getResultTypes()))
      if (!canPass(type))
        return emitError(function.getLoc())
               << "'" << name << "' takes or gives a " << type
               << ", which C has no type for";
    for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
      if (type.isInteger() && type.getIntOrFloatBitWidth() < 32)
        function.setResultAttr(index,
                               getStoredType(type)[0] == 'u' ? "llvm.zeroext"
                                                             : "llvm.signext",
                               UnitAttr::get(module.getContext()));
  }
  return success();
}

namespace {
/// The parts of one function's declarations.
struct Signature {
  explicit Signature(func::FuncOp function);

  /// Adds a pointer to a `type`, and gives the names of its dynamic sizes.
  SmallVector<std::string>
  addPointer(Type type, const std::string &name, bool isConstant,
             function_ref<std::string(size_t)> nameSize);

  std::string returned = "void", comment;
  SmallVector<std::string> parameters, sizeParameters;
  size_t numResultSizes = 0;
};
} // namespace

SmallVector<std::string>
Signature::addPointer(Type type, const std::string &name, bool isConstant,
                      function_ref<std::string(size_t)> nameSize) {
  Type element = getElementTypeOrSelf(type);
  parameters.push_back((isConstant ? "const " : "") + getStoredType(element) +
                       " *" + name);
  SmallVector<std::string> sizes, dynamic;
  if (auto shaped = dyn_cast<ShapedType>(type))
    for (auto [dim, size] : llvm::enumerate(shaped.getShape()))
      sizes.push_back(ShapedType::isDynamic(size)
                          ? dynamic.emplace_back(nameSize(dim))
                          : std::to_string(size));
  comment += llvm::formatv(" *   {0}: {1} elements{2}\n", name,
                           sizes.empty() ? "1" : llvm::join(sizes, " x "),
                           describeBits(element));
  return dynamic;
}

Signature::Signature(func::FuncOp function) {
  auto number = [](StringRef word, size_t index, size_t count) {
    return word.str() + (count > 1 ? std::to_string(index) : "");
  };
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    std::string name = number("input", index, function.getNumArguments());
    if (!isa<ShapedType>(type)) {
      parameters.push_back(getStoredType(type) + " " + name);
      continue;
    }
    auto isWritable =
        function.getArgAttrOfType<BoolAttr>(index, "bufferization.writable");
    for (const std::string &size : addPointer(
             type, name,
             isa<TensorType>(type) && !(isWritable && isWritable.getValue()),
             [&](size_t dim) { return name + "_size" + std::to_string(dim); }))
      parameters.push_back(sizeParameters.emplace_back("size_t " + size));
  }

  bool hasLoneScalar =
      llvm::count_if(function.getResultTypes(),
                     std::not_fn(llvm::IsaPred<ShapedType>)) == 1;
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    if (hasLoneScalar && !isa<ShapedType>(type))
      returned = getStoredType(type);
    else
      addPointer(type, number("result", index, function.getNumResults()),
                 /*isConstant=*/false, [&](size_t) {
                   return "result_sizes[" + std::to_string(numResultSizes++) +
                          "]";
                 });
  }
}

static std::string declare(func::FuncOp function, int64_t stackBytes) {
  Signature signature(function);
  StringRef name = function.getName();
  std::string text = llvm::formatv("/* The most stack that {0} takes, without "
                                   "the functions that it calls. */\n"
                                   "#define {1}_STACK_BYTES {2}\n\n",
                                   name, name.upper(), stackBytes);
  if (!signature.sizeParameters.empty() || signature.numResultSizes > 0) {
    signature.sizeParameters.emplace_back("size_t *result_sizes");
    text += llvm::formatv("/* Gives the dynamic sizes of the results, of which "
                          "there are {0}. */\n"
                          "void {1}_sizes({2});\n\n",
                          signature.numResultSizes, name,
                          llvm::join(signature.sizeParameters, ", "));
  }
  if (!signature.comment.empty())
    text += "/* The buffers are dense and row-major, and no result overlaps "
            "another "
            "buffer.\n" +
            signature.comment + " */\n";
  return text + llvm::formatv("{0} {1}({2});\n\n", signature.returned, name,
                              signature.parameters.empty()
                                  ? "void"
                                  : llvm::join(signature.parameters, ", "))
                    .str();
}

std::string pool::writeHeader(ModuleOp module, const Object &object) {
  SmallVector<func::FuncOp> functions = getPublicFunctions(module);
  std::string declarations;
  for (func::FuncOp function : functions)
    declarations += declare(function, object.stackBytes.at(function.getName()));

  std::string calls;
  if (!object.libraryCalls.empty())
    calls = "\n/* The object needs these from libc or libm: " +
            llvm::join(object.libraryCalls, ", ") + ". */";
  return llvm::formatv("/* Written by tosa-pool-compile. */{0}\n\n"
                       "#ifndef TOSAPOOL_DECLARES_{1}\n"
                       "#define TOSAPOOL_DECLARES_{1}\n\n"
                       "#include <stddef.h>\n#include <stdint.h>\n\n"
                       "#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n"
                       "{2}"
                       "#ifdef __cplusplus\n}\n#endif\n\n#endif\n",
                       calls, functions.front().getName(), declarations);
}
