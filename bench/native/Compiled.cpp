//===- Compiled.cpp - Calls a function that MLIR compiled -----------------===//

#include "Runner.h"

#include <array>
#include <cstdlib>

namespace {

struct MemRef {
  void *allocation, *data;
  int64_t offset;
  std::array<int64_t, 4> sizes, strides;
};

/// Unlike the libraries, the function allocates its result on every call.
class Compiled final : public Runner {
public:
  explicit Compiled(const Layer &layer)
      : function(reinterpret_cast<Function>(layer.function)),
        input{layer.input,
              layer.input,
              0,
              {layer.batch, layer.height, layer.width, layer.channels},
              {layer.height * layer.width * layer.channels,
               layer.width * layer.channels, layer.channels, 1}} {}

  void run() override {
    MemRef result = {};
    function(&result, &input);
    std::free(result.allocation);
  }

private:
  using Function = void (*)(MemRef *, MemRef *);

  Function function;
  MemRef input;
};

} // namespace

Runner *createRunner(const Layer *layer) { return new Compiled(*layer); }
