
	.text
	.p2align 4
	.globl sink_fold_arg
	.type sink_fold_arg, %function
sink_fold_arg:
	.cfi_startproc
	stp	x30, x19, [sp, #-32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 30, -32
	.cfi_offset 19, -24
	str	x20, [sp, #16]
	.cfi_offset 20, -16
	mov	x19, x0
	mov	w20, w1
	b	.L2_sink_fold_arg
.L1_sink_fold_arg:
	add	x0, x19, #8
	bl	touch
	add	x0, x19, #16
	bl	touch
	sub	w20, w20, #1
.L2_sink_fold_arg:
	cmp	w20, #0
	b.gt	.L1_sink_fold_arg
	ldr	x20, [sp, #16]
	ldp	x30, x19, [sp], #32
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	.cfi_restore 19
	.cfi_restore 20
	ret
	.cfi_endproc
	.size sink_fold_arg, .-sink_fold_arg

	.section .note.GNU-stack, "", %progbits
