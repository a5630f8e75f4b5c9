
	.text
	.p2align 4
	.globl postra_sink_arg
	.type postra_sink_arg, %function
postra_sink_arg:
	.cfi_startproc
	testl	%edi, %edi
	je	.L2_postra_sink_arg
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	%esi, %ebx
	call	work
	addl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L2_postra_sink_arg:
	.cfi_restore 3
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size postra_sink_arg, .-postra_sink_arg

	.section .note.GNU-stack, "", %progbits
