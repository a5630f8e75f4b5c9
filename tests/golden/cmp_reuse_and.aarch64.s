
	.text
	.p2align 4
	.globl cmp_reuse_and
	.type cmp_reuse_and, %function
cmp_reuse_and:
	.cfi_startproc
	ands	w0, w0, w1
	b.le	.L2_cmp_reuse_and
	b	put
.L2_cmp_reuse_and:
	ret
	.cfi_endproc
	.size cmp_reuse_and, .-cmp_reuse_and

	.section .note.GNU-stack, "", %progbits
