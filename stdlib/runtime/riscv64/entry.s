# Where a standalone program starts, for RISC-V.
        .text

        .globl  _start
        .type   _start, %function
_start:
        .cfi_startproc
        .cfi_undefined ra
        .option push
        .option norelax
        lla     gp, __global_pointer$           # The linker makes other code reach nearby data from here.
        .option pop
        li      s0, 0
        lla     s1, __init_array_start          # Functions that fill in large globals.
        lla     s2, __init_array_end
        j       2f
1:      ld      a0, 0(s1)
        addi    s1, s1, 8
        jalr    a0
2:      bltu    s1, s2, 1b
        call    __sinter_start
        .cfi_endproc

        .section .note.GNU-stack, "", %progbits
