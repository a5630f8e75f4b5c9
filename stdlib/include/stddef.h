// Definitions that most other headers need.
#ifndef __SINTER_STDDEF_H
#define __SINTER_STDDEF_H

typedef unsigned long size_t;
typedef long ptrdiff_t;
#ifdef __aarch64__
typedef unsigned wchar_t;
#else
typedef int wchar_t;
#endif
typedef struct {
  _Alignas(16) char __bytes[32];
} max_align_t;

#define NULL ((void*)0)
#define offsetof(type, member) ((size_t)(&((type*)0)->member))

#endif
