
	.text
	.p2align 4
	.globl sink_load_edge
	.type sink_load_edge, %function
sink_load_edge:
	.cfi_startproc
	testl	%esi, %esi
	je	.L2_sink_load_edge
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	slow
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	leal	(%rax,%rax,4), %eax
	ret
.L2_sink_load_edge:
	movl	12(%rdi), %eax
	leal	(%rax,%rax,4), %eax
	ret
	.cfi_endproc
	.size sink_load_edge, .-sink_load_edge

	.section .note.GNU-stack, "", %progbits
