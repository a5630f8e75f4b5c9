
	.text
	.p2align 4
	.globl sink_chain_edge
	.type sink_chain_edge, %function
sink_chain_edge:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	cbz	w2, .L3_sink_chain_edge
	mov	w0, w2
	bl	step
.L2_sink_chain_edge:
	bl	step
	add	w0, w0, #1
	ldr	x30, [sp], #16
	.cfi_remember_state
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	ret
.L3_sink_chain_edge:
	.cfi_restore_state
	sxtw	x8, w0
	mov	x9, #9363
	movk	x9, #37449, lsl #16
	mul	x9, x8, x9
	asr	x9, x9, #34
	sub	w9, w9, w8, asr #31
	madd	w0, w8, w1, w9
	b	.L2_sink_chain_edge
	.cfi_endproc
	.size sink_chain_edge, .-sink_chain_edge

	.section .note.GNU-stack, "", %progbits
