
	.text
	.p2align 4
	.globl sink_fold_arg
	.type sink_fold_arg, %function
sink_fold_arg:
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
	movl	%esi, %ebp
	jmp	.L2_sink_fold_arg
.L1_sink_fold_arg:
	leaq	8(%rbx), %rdi
	call	touch
	leaq	16(%rbx), %rdi
	call	touch
	addl	$-1, %ebp
.L2_sink_fold_arg:
	testl	%ebp, %ebp
	jg	.L1_sink_fold_arg
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size sink_fold_arg, .-sink_fold_arg

	.section .note.GNU-stack, "", %progbits
