
	.text
	.p2align 4
	.globl sink_fdiv_edge
	.type sink_fdiv_edge, %function
sink_fdiv_edge:
	.cfi_startproc
	testl	%edi, %edi
	je	.L2_sink_fdiv_edge
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	slow
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	vaddsd	.Lconst0_sink_fdiv_edge(%rip), %xmm0, %xmm0
	ret
.L2_sink_fdiv_edge:
	vdivsd	%xmm1, %xmm0, %xmm0
	vaddsd	.Lconst0_sink_fdiv_edge(%rip), %xmm0, %xmm0
	ret
	.cfi_endproc
	.size sink_fdiv_edge, .-sink_fdiv_edge
	.section .rodata.cst8, "aM", %progbits, 8
	.balign 8
.Lconst0_sink_fdiv_edge:
	.long 0, 1072693248

	.section .note.GNU-stack, "", %progbits
