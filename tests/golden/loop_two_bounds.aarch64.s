
	.text
	.p2align 4
	.globl loop_two_bounds
	.type loop_two_bounds, %function
loop_two_bounds:
	.cfi_startproc
	mov	w8, #200
	cmp	w1, #200
	csel	w9, w1, w8, lt
	cmp	w9, #0
	b.le	.L5_loop_two_bounds
	mov	x8, #0
.L2_loop_two_bounds:
	ldr	w10, [x0, x8, lsl #2]
	cbz	w10, .L4_loop_two_bounds
	add	x8, x8, #1
	cmp	w8, w9
	b.lt	.L2_loop_two_bounds
.L4_loop_two_bounds:
	mov	w0, w8
	ret
.L5_loop_two_bounds:
	mov	w0, #0
	ret
	.cfi_endproc
	.size loop_two_bounds, .-loop_two_bounds

	.section .note.GNU-stack, "", %progbits
