// DEFINE: %{pipeline} =
// DEFINE: %{lower} = %opt %s -p 'builtin.module(%{pipeline},%to-llvm)' -o %t
// DEFINE: %{abort} = not --crash %run %t 2>&1

// REDEFINE: %{pipeline} = tosa-pool-to-linalg
// RUN: %{lower}
// RUN: %{abort} -e short | FileCheck %s --check-prefix=HEIGHT
// RUN: %{abort} -e narrow | FileCheck %s --check-prefix=WIDTH
// RUN: %{abort} -e two_images | FileCheck %s --check-prefix=BATCH
// RUN: %{abort} -e two_channels | FileCheck %s --check-prefix=CHANNELS
// RUN: %{abort} -e wide | FileCheck %s --check-prefix=RESULT
// RUN: %run %t -e remainder | FileCheck %s --check-prefix=FLOOR

// REDEFINE: %{pipeline} = tosa-pool-to-vector{runtime-checks=strict}
// RUN: %{lower}
// RUN: %{abort} -e short | FileCheck %s --check-prefix=HEIGHT
// RUN: %{abort} -e two_images | FileCheck %s --check-prefix=BATCH
// RUN: %{abort} -e remainder | FileCheck %s --check-prefix=STRICT

// HEIGHT: pool: input height is too small for the kernel: the window needs at least 4
// WIDTH: pool: input width is too small for the kernel: the window needs at least 2
// BATCH: pool: the input does not give the batch of 1 that the result type states
// CHANNELS: pool: the input does not give the channel count of 1 that
// RESULT: pool: the input does not give the width of 1 that
// STRICT: pool: stride 2 does not divide the padded input height less the kernel
// FLOOR: {{^2$}}

func.func @pool(%n: index, %h: index, %w: index, %c: index) {
  %zero = arith.constant 0.0 : f32
  %x = tensor.splat %zero[%n, %h, %w, %c] : tensor<?x?x?x?xf32>
  %y = tosa.max_pool2d %x {kernel = array<i64: 4, 3>, stride = array<i64: 2, 1>, pad = array<i64: 0, 0, 1, 0>}
         : (tensor<?x?x?x?xf32>) -> tensor<1x?x1x1xf32>
  %one = arith.constant 1 : index
  %height = tensor.dim %y, %one : tensor<1x?x1x1xf32>
  vector.print %height : index
  return
}

func.func @short() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index
  call @pool(%1, %3, %2, %1) : (index, index, index, index) -> ()
  return
}

func.func @narrow() {
  %1 = arith.constant 1 : index
  %4 = arith.constant 4 : index
  call @pool(%1, %4, %1, %1) : (index, index, index, index) -> ()
  return
}

func.func @two_images() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %4 = arith.constant 4 : index
  call @pool(%2, %4, %2, %1) : (index, index, index, index) -> ()
  return
}

func.func @two_channels() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %4 = arith.constant 4 : index
  call @pool(%1, %4, %2, %2) : (index, index, index, index) -> ()
  return
}

func.func @wide() {
  %1 = arith.constant 1 : index
  %3 = arith.constant 3 : index
  %4 = arith.constant 4 : index
  call @pool(%1, %4, %3, %1) : (index, index, index, index) -> ()
  return
}

func.func @remainder() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %7 = arith.constant 7 : index
  call @pool(%1, %7, %2, %1) : (index, index, index, index) -> ()
  return
}
