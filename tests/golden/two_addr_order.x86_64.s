
	.text
	.p2align 4
	.globl two_addr_order
	.type two_addr_order, %function
two_addr_order:
	.cfi_startproc
	movq	(%rdi), %rax
	imulq	$1000, %rax, %rcx
	sarq	$5, %rax
	imulq	%rsi, %rcx
	addq	%rcx, %rax
	ret
	.cfi_endproc
	.size two_addr_order, .-two_addr_order

	.section .note.GNU-stack, "", %progbits
