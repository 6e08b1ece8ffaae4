// Makes the calls in a script that is linked in, and writes their results.
// utils/harness/emulator.py has the format.

#include <stddef.h>
#include <stdint.h>

typedef void (*Function)(void *, void *, void *, void *, void *, void *, void *,
                         void *);
extern const Function kFunctions[];
extern intptr_t script[];

void writeBytes(const void *bytes, size_t count);
// Counts the ticks of a call, and the bytes of stack that it uses.
void measureCall(Function function, void *const *arguments, uint32_t *figures);

enum { MaxArguments = 8, MaxRank = 5, Guard = 0x5a };

static intptr_t *next = script;

/// Takes a number of bytes from the script, and then those. They start at an
/// odd multiple of `alignment`.
static char *takeBuffer(intptr_t *bytes) {
  intptr_t alignment = *next++;
  *bytes = *next++;
  char *buffer = (char *)next + alignment;
  next += (alignment + *bytes + sizeof(intptr_t)) / sizeof(intptr_t);
  return buffer;
}

static int callOnPointers(Function function, intptr_t numInputs,
                          intptr_t numResults, uint32_t *figures) {
  void *pointers[MaxArguments];
  intptr_t bytes[MaxArguments];
  for (intptr_t at = 0; at < numInputs + numResults; ++at)
    pointers[at] = takeBuffer(&bytes[at]);
  measureCall(function, pointers, figures);
  for (intptr_t at = numInputs; at < numInputs + numResults; ++at) {
    const char *result = pointers[at];
    if (result[-1] != Guard || result[bytes[at]] != Guard)
      return 0;
    writeBytes(result, bytes[at]);
  }
  return 1;
}

static void callOnDescriptors(Function function, intptr_t numInputs,
                              intptr_t numResults, uint32_t *figures) {
  intptr_t results[2 * (3 + (2 * MaxRank))];
  void *descriptors[MaxArguments] = {results};
  for (intptr_t at = 1; at <= numInputs; ++at) {
    intptr_t bytes = 0, data = (intptr_t)takeBuffer(&bytes), rank = *next++;
    descriptors[at] = next;
    next[0] = next[1] = data;
    next += 3 + (2 * rank);
  }
  measureCall(function, descriptors, figures);
  const intptr_t *result = results;
  for (intptr_t at = 0; at < numResults; ++at) {
    intptr_t bytes = *next++, rank = *next++;
    for (intptr_t dim = 0; dim < rank; ++dim)
      bytes *= result[3 + dim];
    writeBytes(*(void *const *)&result[1], bytes);
    result += 3 + (2 * rank);
  }
}

int main(void) {
  for (intptr_t calls = *next++; calls > 0; --calls) {
    Function function = kFunctions[*next++];
    intptr_t isBareMetal = *next++, numInputs = *next++, numResults = *next++;
    uint32_t figures[2] = {0, 0};
    if (!isBareMetal)
      callOnDescriptors(function, numInputs, numResults, figures);
    else if (!callOnPointers(function, numInputs, numResults, figures))
      return 2;
    writeBytes(figures, sizeof figures);
  }
  return 0;
}
