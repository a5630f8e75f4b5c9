
	.text
	.p2align 4
	.globl fail
	.type fail, %function
fail:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	ldr	x8, [x0]
	add	x9, x8, #8
	str	x9, [x0, #8]
	sub	x9, x9, x8
	asr	x9, x9, #3
	cbz	x9, .L2_fail
	ldr	x0, [x8]
	bl	stop
	brk	#1
.L2_fail:
	bl	fail
	brk	#1
	.cfi_endproc
	.size fail, .-fail

	.text
	.p2align 4
	.globl inline_in_cycle
	.type inline_in_cycle, %function
inline_in_cycle:
	.cfi_startproc
	str	x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	ldp	x8, x9, [x0]
	sub	x9, x9, x8
	asr	x9, x9, #3
	cmp	x9, #1
	b.ls	.L3_inline_in_cycle
	ldr	x10, [x8, #8]
	cmp	x9, #2
	b.ls	.L4_inline_in_cycle
	ldr	x8, [x8, #16]
	add	x0, x10, x8
	ldr	x30, [sp], #16
	.cfi_remember_state
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	ret
.L3_inline_in_cycle:
	.cfi_restore_state
	bl	fail
	brk	#1
.L4_inline_in_cycle:
	bl	fail
	brk	#1
	.cfi_endproc
	.size inline_in_cycle, .-inline_in_cycle

	.section .note.GNU-stack, "", %progbits
