// Calls the model of export_model.py on a grey image.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// How MLIR passes a tensor of rank 4.
typedef struct {
  float *allocation, *data;
  int64_t offset, sizes[4], strides[4];
} Tensor;

enum { Height = 20, Width = 30, Plane = Height * Width, Size = 3 * Plane };

void _mlir_ciface_model(Tensor *result, Tensor *image);

int main(void) {
  static float pixels[Size];
  for (int at = 0; at < Size; ++at)
    pixels[at] = 0.5F;
  Tensor image = {
      pixels, pixels, 0, {1, 3, Height, Width}, {Size, Plane, Width, 1}};
  Tensor result;
  _mlir_ciface_model(&result, &image);
  printf("%d channels of %dx%d, the first value %.4f\n", (int)result.sizes[1],
         (int)result.sizes[2], (int)result.sizes[3], result.data[0]);
  free(result.allocation);
}
