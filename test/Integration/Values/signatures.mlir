// Functions with unranked and quantized signatures compile and run, under
// either layout at function boundaries.

// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg,%to-llvm)' | %run | FileCheck %s
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector,%to-llvm)' | %run | FileCheck %s
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-linalg,%to-llvm-strided)' | %run | FileCheck %s
// RUN: %opt %s -p 'builtin.module(tosa-pool-to-vector,%to-llvm-strided)' | %run | FileCheck %s

!q = !quant.uniform<i8:f32, 0.05:-3>
!u = !quant.uniform<u8:f32, 0.05:3>

func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %zp = arith.constant dense<0.0> : tensor<1xf32>
  %y = tosa.avg_pool2d %x, %zp, %zp {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 1>, acc_type = f32}
         : (tensor<*xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

func.func @quantized(%x: tensor<1x2x2x1x!q>) -> tensor<1x1x1x1x!q> {
  // TOSA's verifier would abort on a resource that it could see.
  %blob = arith.constant dense_resource<five> : tensor<1x1xi8>
  %in = tensor.collapse_shape %blob [[0, 1]] : tensor<1x1xi8> into tensor<1xi8>
  %out = arith.constant dense<-1> : tensor<1xi8>
  %y = tosa.avg_pool2d %x, %in, %out {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, acc_type = i32}
         : (tensor<1x2x2x1x!q>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1x!q>
  return %y : tensor<1x1x1x1x!q>
}

func.func @unsigned(%x: tensor<1x2x2x1x!u>) -> tensor<1x1x1x1x!u> {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
         : (tensor<1x2x2x1x!u>) -> tensor<1x1x1x1x!u>
  return %y : tensor<1x1x1x1x!u>
}

func.func @print_byte(%y: tensor<1x1x1x1xi8>) {
  %0 = arith.constant 0 : index
  %byte = tensor.extract %y[%0, %0, %0, %0] : tensor<1x1x1x1xi8>
  vector.print %byte : i8
  return
}

func.func @main() {
  // CHECK: ( 2.5, 3 )
  %floats = arith.constant dense<[[[[1.0], [2.0]], [[3.0], [4.0]]]]> : tensor<1x2x2x1xf32>
  %any = tensor.cast %floats : tensor<1x2x2x1xf32> to tensor<*xf32>
  %mean = call @unranked(%any) : (tensor<*xf32>) -> tensor<*xf32>
  %ranked = tensor.cast %mean : tensor<*xf32> to tensor<1x1x2x1xf32>
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %left = tensor.extract %ranked[%0, %0, %0, %0] : tensor<1x1x2x1xf32>
  %right = tensor.extract %ranked[%0, %0, %1, %0] : tensor<1x1x2x1xf32>
  %both = vector.from_elements %left, %right : vector<2xf32>
  vector.print %both : vector<2xf32>

  // The zero points are the operands, not the type's: 2.5 - 5 rounds to -3.
  // CHECK-NEXT: -4
  %bytes = arith.constant dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi8>
  %q = quant.scast %bytes : tensor<1x2x2x1xi8> to tensor<1x2x2x1x!q>
  %q_mean = call @quantized(%q) : (tensor<1x2x2x1x!q>) -> tensor<1x1x1x1x!q>
  %q_stored = quant.scast %q_mean : tensor<1x1x1x1x!q> to tensor<1x1x1x1xi8>
  call @print_byte(%q_stored) : (tensor<1x1x1x1xi8>) -> ()

  // 200, printed as signed.
  // CHECK-NEXT: -56
  %high = arith.constant dense<[[[[200], [10]], [[0], [1]]]]> : tensor<1x2x2x1xi8>
  %u = quant.scast %high : tensor<1x2x2x1xi8> to tensor<1x2x2x1x!u>
  %u_max = call @unsigned(%u) : (tensor<1x2x2x1x!u>) -> tensor<1x1x1x1x!u>
  %u_stored = quant.scast %u_max : tensor<1x1x1x1x!u> to tensor<1x1x1x1xi8>
  call @print_byte(%u_stored) : (tensor<1x1x1x1xi8>) -> ()
  return
}

{-# dialect_resources: {builtin: {five: "0x0100000005"}} #-}
