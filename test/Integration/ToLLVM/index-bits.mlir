// At 32 bits, the window arithmetic does not wrap, and a size that does not fit fails a check.

// DEFINE: %{lower} = pool-lower-to-llvm{index-bits=32}
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg,%{lower})' | not --crash %run 2>&1 | FileCheck %s
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector,%{lower})' | not --crash %run 2>&1 | FileCheck %s

!row = tensor<1x1x?xi32>

// The last of 65,536 windows over 70,000 elements starts at 65,535 * 70,000 / 65,536, and ends with the last.
func.func @adaptive(%size: index) {
  %x = tensor.generate %size {
  ^bb0(%n: index, %c: index, %at: index):
    %value = arith.index_cast %at : index to i32
    tensor.yield %value : i32
  } : !row
  %y = pool.max %x channels_first <kernel = [*], outputs = [65536]> : !row -> !row
  %c0 = arith.constant 0 : index
  %last = arith.constant 65535 : index
  %value = tensor.extract %y[%c0, %c0, %last] : !row
  vector.print %value : i32
  return
}

func.func @padded(%pad: index) {
  %x = arith.constant dense<1> : tensor<1x1x1xi32>
  %y = pool.max %x channels_first <kernel = [1], pad_before = [%pad], pad_after = [%pad]> : tensor<1x1x1xi32> -> !row
  %c0 = arith.constant 0 : index
  %value = tensor.extract %y[%c0, %c0, %pad] : !row
  vector.print %value : i32
  return
}

func.func @main() {
  // CHECK: 69999
  %size = arith.constant 70000 : index
  call @adaptive(%size) : (index) -> ()
  // CHECK-NEXT: {{^}}1{{$}}
  %few = arith.constant 5 : index
  call @padded(%few) : (index) -> ()
  // CHECK-NEXT: pool: a size does not fit the 32 bits of an index
  %many = arith.constant 2147483647 : index
  call @padded(%many) : (index) -> ()
  return
}
