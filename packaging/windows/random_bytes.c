/* Windows's bcryptprimitives.dll, which every wheel written in Rust needs, and Wine 8 lacks. It goes into Wine only. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
