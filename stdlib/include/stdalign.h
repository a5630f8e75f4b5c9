// The everyday names of _Alignas and _Alignof.
#ifndef __SINTER_STDALIGN_H
#define __SINTER_STDALIGN_H

#define alignas _Alignas
#define alignof _Alignof

#endif
