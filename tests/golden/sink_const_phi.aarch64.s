
	.text
	.p2align 4
	.globl sink_const_phi
	.type sink_const_phi, %function
sink_const_phi:
	.cfi_startproc
	tbnz	w0, #31, .L3_sink_const_phi
	tbnz	w1, #31, .L4_sink_const_phi
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	bl	step
	add	w0, w0, #1
	ldr	x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	ret
.L3_sink_const_phi:
	mov	w0, #52501
	movk	w0, #1883, lsl #16
	ret
.L4_sink_const_phi:
	mov	w0, #26801
	movk	w0, #15070, lsl #16
	ret
	.cfi_endproc
	.size sink_const_phi, .-sink_const_phi

	.section .note.GNU-stack, "", %progbits
