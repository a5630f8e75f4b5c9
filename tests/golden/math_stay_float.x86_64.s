
	.text
	.p2align 4
	.globl math_stay_float
	.type math_stay_float, %function
math_stay_float:
	.cfi_startproc
	vmovss	.Lconst0_math_stay_float(%rip), %xmm1
	vandps	%xmm1, %xmm0, %xmm0
	vmulss	.Lconst1_math_stay_float(%rip), %xmm0, %xmm0
	vaddss	.Lconst2_math_stay_float(%rip), %xmm0, %xmm0
	ret
	.cfi_endproc
	.size math_stay_float, .-math_stay_float
	.section .rodata.cst4, "aM", %progbits, 4
	.balign 4
.Lconst0_math_stay_float:
	.long 2147483647
	.section .rodata.cst4, "aM", %progbits, 4
	.balign 4
.Lconst1_math_stay_float:
	.long 1132396544
	.section .rodata.cst4, "aM", %progbits, 4
	.balign 4
.Lconst2_math_stay_float:
	.long 1056964608

	.section .note.GNU-stack, "", %progbits
