
	.text
	.p2align 4
	.globl postra_sink_arg
	.type postra_sink_arg, %function
postra_sink_arg:
	.cfi_startproc
	cbz	w0, .L2_postra_sink_arg
	stp	x30, x19, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	.cfi_offset 19, -8
	mov	w19, w1
	bl	work
	add	w0, w0, w19
	ldp	x30, x19, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	.cfi_restore 19
	ret
.L2_postra_sink_arg:
	ret
	.cfi_endproc
	.size postra_sink_arg, .-postra_sink_arg

	.section .note.GNU-stack, "", %progbits
