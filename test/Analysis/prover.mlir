// RUN: ProveSizes %s | FileCheck %s

func.func @selects(%p: i1, %q: i1, %n: index) {
  %two = arith.constant 2 : index
  %a = arith.select %p, %n, %two : index
  %b = arith.select %p, %n, %two : index
  %c = arith.select %q, %n, %two : index
  %same = arith.cmpi eq, %a, %b : index
  %other = arith.cmpi eq, %a, %c : index
  // CHECK: one condition: proved
  cf.assert %same, "one condition"
  // CHECK: two conditions: open
  cf.assert %other, "two conditions"
  return
}

func.func @division(%x: tensor<?xf32>, %n: index) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %size = tensor.dim %x, %zero : tensor<?xf32>
  %0 = arith.divui %size, %two : index
  %1 = arith.floordivsi %size, %two : index
  %2 = arith.divsi %n, %two : index
  %3 = arith.floordivsi %n, %two : index
  %sizes = arith.cmpi eq, %0, %1 : index
  %numbers = arith.cmpi eq, %2, %3 : index
  // CHECK: a size is not negative: proved
  cf.assert %sizes, "a size is not negative"
  // CHECK: a number may be: open
  cf.assert %numbers, "a number may be"
  return
}

// Modulo 2^64, the product is 0 at every n.
func.func @wrapping(%x: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %large = arith.constant 1073741824 : index
  %n = tensor.dim %x, %zero : tensor<?xf32>
  %0 = arith.muli %n, %large : index
  %1 = arith.muli %0, %large : index
  %2 = arith.muli %1, %large : index
  %grows = arith.cmpi sge, %2, %n : index
  // CHECK: a product that wraps: open
  cf.assert %grows, "a product that wraps"
  return
}

func.func @loop(%x: tensor<?xf32>, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %size = tensor.dim %x, %zero : tensor<?xf32>
  %r:2 = scf.for %i = %zero to %n step %four iter_args(%kept = %x, %made = %x) -> (tensor<?xf32>, tensor<?xf32>) {
    %tile = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %some = arith.cmpi sge, %tile, %one : index
    %full = arith.cmpi eq, %tile, %four : index
    // CHECK: a tile is not empty: proved
    cf.assert %some, "a tile is not empty"
    // CHECK: a tile is full: open
    cf.assert %full, "a tile is full"
    %new = tensor.empty(%i) : tensor<?xf32>
    scf.yield %kept, %new : tensor<?xf32>, tensor<?xf32>
  }
  %0 = tensor.dim %r#0, %zero : tensor<?xf32>
  %1 = tensor.dim %r#1, %zero : tensor<?xf32>
  %keeps = arith.cmpi eq, %0, %size : index
  %changes = arith.cmpi eq, %1, %size : index
  // CHECK: a tensor that is carried: proved
  cf.assert %keeps, "a tensor that is carried"
  // CHECK: a tensor that is replaced: open
  cf.assert %changes, "a tensor that is replaced"
  return
}
