
	.text
	.p2align 4
	.globl cmp_reuse_add
	.type cmp_reuse_add, %function
cmp_reuse_add:
	.cfi_startproc
	addq	%rsi, %rdi
	je	.L2_cmp_reuse_add
	movq	%rdi, %rax
	ret
.L2_cmp_reuse_add:
	movq	%rdx, %rax
	ret
	.cfi_endproc
	.size cmp_reuse_add, .-cmp_reuse_add

	.section .note.GNU-stack, "", %progbits
