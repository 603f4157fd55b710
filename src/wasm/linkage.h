/* The names by which the module and its loader know each other's functions. Elsewhere than in WebAssembly
 * they say nothing, so that the linters can read this folder. */
#ifndef SP_WASM_LINKAGE_H
#define SP_WASM_LINKAGE_H

#ifdef __wasm__
#define SP_EXPORT(name) __attribute__((export_name(#name)))
#define SP_IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#else
#define SP_EXPORT(name)
#define SP_IMPORT(name)
#endif

#endif
