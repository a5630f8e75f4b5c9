
	.text
	.p2align 4
	.globl cmp_reuse_add
	.type cmp_reuse_add, %function
cmp_reuse_add:
	.cfi_startproc
	adds	x0, x0, x1
	b.eq	.L2_cmp_reuse_add
	ret
.L2_cmp_reuse_add:
	mov	x0, x2
	ret
	.cfi_endproc
	.size cmp_reuse_add, .-cmp_reuse_add

	.section .note.GNU-stack, "", %progbits
