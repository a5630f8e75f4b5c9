
	.text
	.p2align 4
	.globl vec_do_while
	.type vec_do_while, %function
vec_do_while:
	.cfi_startproc
	sub	w8, w1, #1
	add	x8, x8, #1
	and	x10, x8, #-16
	dup	v0.4s, w2
	add	x9, x0, x10, lsl #2
	cbz	x10, .L2_vec_do_while
.L1_vec_do_while:
	ldp	q1, q2, [x0]
	ldp	q3, q4, [x0, #32]
	sub	v5.4s, v1.4s, v0.4s
	sub	v6.4s, v2.4s, v0.4s
	cmhi	v17.4s, v1.4s, v0.4s
	cmhi	v19.4s, v2.4s, v0.4s
	sub	v7.4s, v3.4s, v0.4s
	sub	v16.4s, v4.4s, v0.4s
	cmhi	v21.4s, v3.4s, v0.4s
	cmhi	v23.4s, v4.4s, v0.4s
	and	v18.16b, v5.16b, v17.16b
	and	v20.16b, v6.16b, v19.16b
	and	v22.16b, v7.16b, v21.16b
	and	v24.16b, v16.16b, v23.16b
	stp	q18, q20, [x0], #64
	stp	q22, q24, [x0, #-32]
	cmp	x0, x9
	b.ne	.L1_vec_do_while
.L2_vec_do_while:
	and	x11, x8, #12
	add	x12, x10, x11
	add	x11, x9, x11, lsl #2
	cmp	x10, x12
	b.eq	.L4_vec_do_while
.L3_vec_do_while:
	ldr	q25, [x9]
	sub	v26.4s, v25.4s, v0.4s
	cmhi	v27.4s, v25.4s, v0.4s
	and	v28.16b, v26.16b, v27.16b
	str	q28, [x9], #16
	cmp	x9, x11
	b.ne	.L3_vec_do_while
.L4_vec_do_while:
	cmp	x12, x8
	b.ge	.L7_vec_do_while
	sub	x8, x8, x12
	add	x8, x11, x8, lsl #2
.L6_vec_do_while:
	ldr	w9, [x11]
	subs	w10, w9, w2
	csel	w12, w10, wzr, hi
	str	w12, [x11], #4
	cmp	x11, x8
	b.ne	.L6_vec_do_while
.L7_vec_do_while:
	ret
	.cfi_endproc
	.size vec_do_while, .-vec_do_while

	.section .note.GNU-stack, "", %progbits
