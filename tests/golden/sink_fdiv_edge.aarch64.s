
	.text
	.p2align 4
	.globl sink_fdiv_edge
	.type sink_fdiv_edge, %function
sink_fdiv_edge:
	.cfi_startproc
	cbz	w0, .L2_sink_fdiv_edge
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	bl	slow
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	fmov	d1, #1.0
	fadd	d0, d0, d1
	ret
.L2_sink_fdiv_edge:
	fdiv	d0, d0, d1
	fmov	d1, #1.0
	fadd	d0, d0, d1
	ret
	.cfi_endproc
	.size sink_fdiv_edge, .-sink_fdiv_edge

	.section .note.GNU-stack, "", %progbits
