
	.text
	.p2align 4
	.globl float_eq_branch
	.type float_eq_branch, %function
float_eq_branch:
	.cfi_startproc
	fcmp	s0, s1
	b.eq	.L2_float_eq_branch
	ret
.L2_float_eq_branch:
	b	hit
	.cfi_endproc
	.size float_eq_branch, .-float_eq_branch

	.section .note.GNU-stack, "", %progbits
