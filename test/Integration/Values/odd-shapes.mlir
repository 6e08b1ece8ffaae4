// DEFINE: %{check} = | %run | FileCheck %s
// RUN: %dialect-opt %s -p 'builtin.module(convert-linalg-to-pool,tosa-pool-to-vector,pool-lower-to-llvm)' %{check}
// RUN: %dialect-opt %s -p 'builtin.module(convert-linalg-to-pool,tosa-pool-to-linalg{fuse},pool-lower-to-llvm)' %{check}

// Padding by the dilation would take 8 GiB.
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg)' | not grep 'tensor<1x4x5368'

func.func private @printMemrefF32(tensor<*xf32>)

!any = tensor<?x?x?xf32>
func.func @print(%x: !any) {
  %unranked = tensor.cast %x : !any to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}

func.func @padded_sum(%x: !any) -> !any {
  %one = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 1, 0] high[0, 1, 0] {
  ^bb0(%n: index, %w: index, %c: index):
    tensor.yield %zero : f32
  } : !any to !any
  %width = tensor.dim %x, %one : !any
  %outputs = arith.addi %width, %one : index
  %window = tensor.empty() : tensor<2xf32>
  %empty = tensor.empty(%one, %outputs, %one) : !any
  %init = linalg.fill ins(%zero : f32) outs(%empty : !any) -> !any
  %y = linalg.pooling_nwc_sum ins(%padded, %window : !any, tensor<2xf32>) outs(%init : !any) -> !any
  return %y : !any
}

// Each type is static in another axis.
func.func @row_sums(%x: tensor<?x2x3xf32>) -> !any {
  %y = tosa.reduce_sum %x {axis = 2 : i32} : (tensor<?x2x3xf32>) -> tensor<1x2x?xf32>
  %any = tensor.cast %y : tensor<1x2x?xf32> to !any
  return %any : !any
}

func.func @main() {
  // CHECK: sizes = [1, 1, 1]
  // CHECK-NEXT: {{\[\[\[}}0]]]
  %none = arith.constant 0 : index
  %one = arith.constant 1 : index
  %empty = bufferization.alloc_tensor(%one, %none, %one) : !any
  %sum = call @padded_sum(%empty) : (!any) -> !any
  call @print(%sum) : (!any) -> ()

  // CHECK: sizes = [1, 2, 1]
  // CHECK-NEXT: 6]
  // CHECK-NEXT: 15]
  %rows = arith.constant dense<[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]> : tensor<1x2x3xf32>
  %batch = tensor.cast %rows : tensor<1x2x3xf32> to tensor<?x2x3xf32>
  %sums = call @row_sums(%batch) : (tensor<?x2x3xf32>) -> !any
  call @print(%sums) : (!any) -> ()

  // CHECK: sizes = [1, 4, 3]
  // CHECK-COUNT-4: [-inf, -inf, -inf]
  %ones = arith.constant dense<1.0> : tensor<1x4x3xf32>
  %missed = pool.max %ones channels_first
              <kernel = [2], dilation = [1073741824], pad_before = [536870912], pad_after = [536870912]>
              : tensor<1x4x3xf32> -> !any
  call @print(%missed) : (!any) -> ()
  return
}
