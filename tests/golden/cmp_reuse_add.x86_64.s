
	.text
	.p2align 4
	.globl cmp_reuse_add
	.type cmp_reuse_add, %function
cmp_reuse_add:
	.cfi_startproc
	movq	%rdi, %rax
	addq	%rsi, %rax
	cmove	%rdx, %rax
	ret
	.cfi_endproc
	.size cmp_reuse_add, .-cmp_reuse_add

	.section .note.GNU-stack, "", %progbits
