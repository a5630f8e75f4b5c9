
	.text
	.p2align 4
	.globl vec_short_trip
	.type vec_short_trip, %function
vec_short_trip:
	.cfi_startproc
	mov	x8, x0
	add	x0, x0, w2, uxtw #0
	cmp	w2, #16
	b.lo	.L8_vec_short_trip
	sub	x9, x8, x1
	sub	x9, x9, #1
	cmp	x9, #63
	csel	w11, w2, wzr, hs
	and	w12, w11, #-64
	sub	w10, w2, w12
	add	x9, x8, w12, uxtw #0
	cmp	w2, w10
	b.eq	.L4_vec_short_trip
	mov	x13, x1
.L3_vec_short_trip:
	ldp	q0, q1, [x13], #64
	ldp	q2, q3, [x13, #-32]
	stp	q0, q1, [x8], #64
	cmp	x8, x9
	stp	q2, q3, [x8, #-32]
	b.ne	.L3_vec_short_trip
.L4_vec_short_trip:
	add	x12, x1, w12, uxtw #0
	and	w11, w11, #48
	sub	w2, w10, w11
	add	x8, x9, w11, uxtw #0
	cmp	w10, w2
	b.eq	.L7_vec_short_trip
	mov	x10, x12
.L6_vec_short_trip:
	ldr	q4, [x10], #16
	str	q4, [x9], #16
	cmp	x9, x8
	b.ne	.L6_vec_short_trip
.L7_vec_short_trip:
	add	x1, x12, w11, uxtw #0
.L8_vec_short_trip:
	cbz	w2, .L11_vec_short_trip
	add	x9, x8, w2, uxtw #0
.L10_vec_short_trip:
	ldrb	w10, [x1], #1
	strb	w10, [x8], #1
	cmp	x8, x9
	b.ne	.L10_vec_short_trip
.L11_vec_short_trip:
	ret
	.cfi_endproc
	.size vec_short_trip, .-vec_short_trip

	.section .note.GNU-stack, "", %progbits
