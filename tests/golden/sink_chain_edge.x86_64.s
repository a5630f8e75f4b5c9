
	.text
	.p2align 4
	.globl sink_chain_edge
	.type sink_chain_edge, %function
sink_chain_edge:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	testl	%edx, %edx
	je	.L3_sink_chain_edge
	movl	%edx, %edi
	call	step
	movl	%eax, %edi
.L2_sink_chain_edge:
	call	step
	addl	$1, %eax
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
.L3_sink_chain_edge:
	.cfi_def_cfa_offset 16
	imull	%edi, %esi
	movslq	%edi, %rax
	movl	$2454267027, %edi
	imulq	%rax, %rdi
	sarq	$34, %rdi
	sarl	$31, %eax
	subl	%eax, %edi
	addl	%esi, %edi
	jmp	.L2_sink_chain_edge
	.cfi_endproc
	.size sink_chain_edge, .-sink_chain_edge

	.section .note.GNU-stack, "", %progbits
