//===- Compiled.cpp - Calls a function that MLIR compiled -----------------===//

#include "Runner.h"

#include <cstdlib>
#include <vector>

namespace {

/// Unlike the libraries, the function allocates its results on every call.
class Compiled final : public Runner {
public:
  explicit Compiled(const Layer &layer)
      : function(reinterpret_cast<Function>(layer.function)),
        input(layer.descriptor), descriptorWords(3 + (2 * (layer.numAxes + 2))),
        results(layer.numResults * descriptorWords) {}

  void run() override {
    function(static_cast<void *>(results.data()), input);
    // A descriptor starts with its allocation.
    for (size_t word = 0; word < results.size(); word += descriptorWords)
      std::free(results[word]);
  }

private:
  using Function = void (*)(void *, void *);

  Function function;
  void *input;
  size_t descriptorWords;
  std::vector<void *> results;
};

} // namespace

Runner *createRunner(const Layer *layer) { return new Compiled(*layer); }
