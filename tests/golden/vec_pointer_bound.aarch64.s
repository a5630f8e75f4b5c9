
	.text
	.p2align 4
	.globl vec_pointer_bound
	.type vec_pointer_bound, %function
vec_pointer_bound:
	.cfi_startproc
	subs	x8, x1, x0
	sub	x8, x8, #1
	lsr	x8, x8, #2
	csinc	x8, xzr, x8, ls
	and	x10, x8, #-16
	dup	v0.4s, w2
	add	x9, x0, x10, lsl #2
	cbz	x10, .L2_vec_pointer_bound
.L1_vec_pointer_bound:
	ldp	q1, q2, [x0]
	ldp	q3, q4, [x0, #32]
	add	v5.4s, v1.4s, v0.4s
	add	v6.4s, v2.4s, v0.4s
	add	v7.4s, v3.4s, v0.4s
	add	v16.4s, v4.4s, v0.4s
	stp	q5, q6, [x0], #64
	stp	q7, q16, [x0, #-32]
	cmp	x0, x9
	b.ne	.L1_vec_pointer_bound
.L2_vec_pointer_bound:
	and	x11, x8, #12
	add	x12, x10, x11
	add	x11, x9, x11, lsl #2
	cmp	x10, x12
	b.eq	.L4_vec_pointer_bound
.L3_vec_pointer_bound:
	ldr	q17, [x9]
	add	v18.4s, v17.4s, v0.4s
	str	q18, [x9], #16
	cmp	x9, x11
	b.ne	.L3_vec_pointer_bound
.L4_vec_pointer_bound:
	cmp	x12, x8
	b.ge	.L7_vec_pointer_bound
	sub	x8, x8, x12
	add	x8, x11, x8, lsl #2
.L6_vec_pointer_bound:
	ldr	w9, [x11]
	add	w10, w9, w2
	str	w10, [x11], #4
	cmp	x11, x8
	b.ne	.L6_vec_pointer_bound
.L7_vec_pointer_bound:
	ret
	.cfi_endproc
	.size vec_pointer_bound, .-vec_pointer_bound

	.section .note.GNU-stack, "", %progbits
