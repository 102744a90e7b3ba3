/* Loops here are plain C, shaped so that compilers turn them into vector code. */
#ifndef PROVENA_WIDEST_H
#define PROVENA_WIDEST_H

/* PV_WIDEST(name, (parameters), (arguments)) defines `name` as the PV_INLINE function `name_loops`, which returns an
 * int, built for the widest vectors that the processor has. */
#if defined(__x86_64__) && defined(__GNUC__)
#define PV_INLINE static inline __attribute__((always_inline))
#define PV_WIDEST(name, parameters, arguments)                                                           \
    __attribute__((target("avx2"))) static int name##_avx2 parameters { return name##_loops arguments; } \
    int name parameters { return __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_loops arguments; }
#else
#define PV_INLINE static inline
#define PV_WIDEST(name, parameters, arguments) \
    int name parameters { return name##_loops arguments; }
#endif

/* Before a loop that fills one vector. GCC would unroll it first, and then not see the vector. */
#if defined(__GNUC__) && !defined(__clang__)
#define PV_AS_VECTOR _Pragma("GCC unroll 1")
#else
#define PV_AS_VECTOR
#endif

#if defined(__GNUC__)
#define PV_FETCH(address) __builtin_prefetch(address, 0, 2)
#else
#define PV_FETCH(address) (void)(address)
#endif

#endif
