set(generated "")

macro(tosapool_generate name source kind)
  tosapool_tablegen(Dialect/${name}.h.inc Dialect/${source} -gen-${kind}-decls)
  tosapool_tablegen(Dialect/${name}.cpp.inc Dialect/${source} -gen-${kind}-defs)
endmacro()

tosapool_generate(PoolDialect PoolBase.td dialect)
tosapool_generate(PoolEnums PoolBase.td enum)
tosapool_generate(PoolAttributes PoolBase.td attrdef)
tosapool_generate(PoolInterfaces PoolInterfaces.td op-interface)
tosapool_generate(PoolOps PoolOps.td op)
tosapool_tablegen(Conversion/Passes.h.inc Conversion/Passes.td
                  -gen-pass-decls -name Pool)
tosapool_tablegen(Transforms/Passes.h.inc Transforms/Passes.td
                  -gen-pass-decls -name PoolTransforms)

add_custom_target(TosaPoolIncGen DEPENDS ${generated})
