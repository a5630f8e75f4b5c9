/* The everyday names of _Alignas and _Alignof. */
#ifndef __SINTER_STDALIGN_H
#define __SINTER_STDALIGN_H

#define alignas _Alignas
#define alignof _Alignof
#define __alignas_is_defined 1
#define __alignof_is_defined 1

#endif
