/* The everyday name of _Bool. */
#ifndef __SINTER_STDBOOL_H
#define __SINTER_STDBOOL_H

#define bool _Bool
#define true 1
#define false 0
#define __bool_true_false_are_defined 1

#endif
