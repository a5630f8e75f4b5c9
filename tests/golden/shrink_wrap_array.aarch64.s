
	.text
	.p2align 4
	.globl shrink_wrap_array
	.type shrink_wrap_array, %function
shrink_wrap_array:
	.cfi_startproc
	cmp	w0, #4
	b.ge	.L2_shrink_wrap_array
	ret
.L2_shrink_wrap_array:
	str	x30, [sp, #-144]!
	.cfi_def_cfa_offset 144
	.cfi_offset 30, -144
	add	x0, sp, #16
	bl	fill
	ldr	w8, [sp, #20]
	ldr	w9, [sp, #44]
	add	w0, w8, w9
	ldr	x30, [sp], #144
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	ret
	.cfi_endproc
	.size shrink_wrap_array, .-shrink_wrap_array

	.section .note.GNU-stack, "", %progbits
