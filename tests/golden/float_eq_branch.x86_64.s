
	.text
	.p2align 4
	.globl float_eq_branch
	.type float_eq_branch, %function
float_eq_branch:
	.cfi_startproc
	vucomiss	%xmm1, %xmm0
	jp	1f
	je	.L2_float_eq_branch
	1:
	ret
.L2_float_eq_branch:
	jmp	hit
	.cfi_endproc
	.size float_eq_branch, .-float_eq_branch

	.section .note.GNU-stack, "", %progbits
