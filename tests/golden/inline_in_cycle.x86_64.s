
	.text
	.p2align 4
	.globl fail
	.type fail, %function
fail:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	movq	(%rdi), %rax
	leaq	8(%rax), %rcx
	movq	%rcx, 8(%rdi)
	subq	%rax, %rcx
	sarq	$3, %rcx
	je	.L2_fail
	movq	(%rax), %rdi
	call	stop
	ud2
.L2_fail:
	call	fail
	ud2
	.cfi_endproc
	.size fail, .-fail

	.text
	.p2align 4
	.globl inline_in_cycle
	.type inline_in_cycle, %function
inline_in_cycle:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	movq	8(%rdi), %rdx
	movq	(%rdi), %rcx
	subq	%rcx, %rdx
	sarq	$3, %rdx
	cmpq	$1, %rdx
	jbe	.L3_inline_in_cycle
	movq	8(%rcx), %rax
	cmpq	$2, %rdx
	jbe	.L4_inline_in_cycle
	addq	16(%rcx), %rax
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
.L3_inline_in_cycle:
	.cfi_def_cfa_offset 16
	call	fail
	ud2
.L4_inline_in_cycle:
	call	fail
	ud2
	.cfi_endproc
	.size inline_in_cycle, .-inline_in_cycle

	.section .note.GNU-stack, "", %progbits
