
	.text
	.p2align 4
	.globl math_stay_float
	.type math_stay_float, %function
math_stay_float:
	.cfi_startproc
	fabs	s0, s0
	adrp	x16, .Lconst0_math_stay_float
	ldr	s1, [x16, :lo12:.Lconst0_math_stay_float]
	fmul	s0, s0, s1
	fmov	s1, #0.5
	fadd	s0, s0, s1
	ret
	.cfi_endproc
	.size math_stay_float, .-math_stay_float
	.section .rodata.cst4, "aM", %progbits, 4
	.balign 4
.Lconst0_math_stay_float:
	.long 1132396544

	.section .note.GNU-stack, "", %progbits
