// Assertions. There is no guard, because each inclusion looks at NDEBUG afresh.
#undef assert

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
_Noreturn void __assert_fail(const char*, const char*, unsigned, const char*);
#define assert(condition) ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __func__))
#endif

#define static_assert _Static_assert
