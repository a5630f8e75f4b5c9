
	.text
	.p2align 4
	.globl early_exit_chain
	.type early_exit_chain, %function
early_exit_chain:
	.cfi_startproc
	testq	%rdx, %rdx
	jle	.L2_early_exit_chain
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	movq	%rdi, %rbp
	movq	%rsi, %rbx
	movq	%rdx, %r12
	movq	%rdx, %rdi
	call	work
	movq	%rax, (%rbp)
	leaq	1(%r12), %rdi
	call	work
	movq	%rax, (%rbx)
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L2_early_exit_chain:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	ret
	.cfi_endproc
	.size early_exit_chain, .-early_exit_chain

	.section .note.GNU-stack, "", %progbits
