
	.text
	.p2align 4
	.globl sink_const_phi
	.type sink_const_phi, %function
sink_const_phi:
	.cfi_startproc
	testl	%edi, %edi
	jl	.L3_sink_const_phi
	testl	%esi, %esi
	jl	.L4_sink_const_phi
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	step
	addl	$1, %eax
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
.L3_sink_const_phi:
	movl	$123456789, %eax
	ret
.L4_sink_const_phi:
	movl	$987654321, %eax
	ret
	.cfi_endproc
	.size sink_const_phi, .-sink_const_phi

	.section .note.GNU-stack, "", %progbits
