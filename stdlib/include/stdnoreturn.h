/* The everyday name of _Noreturn. */
#ifndef __SINTER_STDNORETURN_H
#define __SINTER_STDNORETURN_H

#define noreturn _Noreturn

#endif
