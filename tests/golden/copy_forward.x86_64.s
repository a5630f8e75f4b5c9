
	.text
	.p2align 4
	.globl copy_forward
	.type copy_forward, %function
copy_forward:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	movq	%rdi, %rbx
	movq	%rsi, %rbp
	movq	(%rdi), %rdi
	leaq	(%rsi,%rsi,2), %rsi
	call	work
	movq	%rax, 8(%rbx)
	addq	%rbp, %rax
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size copy_forward, .-copy_forward

	.section .note.GNU-stack, "", %progbits
