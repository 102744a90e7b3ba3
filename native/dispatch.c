#include "kernels.h"

const pv_kernel *pv_kernel_at(int position) {
    const pv_kernel *usable[3];
    int count = 0;
#ifdef PV_X86
    if (__builtin_cpu_supports("avx512vpopcntdq")) usable[count++] = &pv_avx512;
    if (__builtin_cpu_supports("avx2")) usable[count++] = &pv_avx2;
#endif
#ifdef PV_NEON
    usable[count++] = &pv_neon;
#endif
    usable[count++] = &pv_portable;
    return position >= 0 && position < count ? usable[position] : NULL;
}
