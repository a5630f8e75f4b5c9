
	.text
	.p2align 4
	.globl sink_load_edge
	.type sink_load_edge, %function
sink_load_edge:
	.cfi_startproc
	cbz	w1, .L2_sink_load_edge
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	bl	slow
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	add	w0, w0, w0, lsl #2
	ret
.L2_sink_load_edge:
	ldr	w0, [x0, #12]
	add	w0, w0, w0, lsl #2
	ret
	.cfi_endproc
	.size sink_load_edge, .-sink_load_edge

	.section .note.GNU-stack, "", %progbits
