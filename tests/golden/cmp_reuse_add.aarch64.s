
	.text
	.p2align 4
	.globl cmp_reuse_add
	.type cmp_reuse_add, %function
cmp_reuse_add:
	.cfi_startproc
	adds	x8, x0, x1
	csel	x0, x2, x8, eq
	ret
	.cfi_endproc
	.size cmp_reuse_add, .-cmp_reuse_add

	.section .note.GNU-stack, "", %progbits
