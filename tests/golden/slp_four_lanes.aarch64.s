
	.text
	.p2align 4
	.globl slp_four_lanes
	.type slp_four_lanes, %function
slp_four_lanes:
	.cfi_startproc
	ldr	q1, [x0]
	ldr	q2, [x1]
	fmul	v0.4s, v2.4s, v0.s[0]
	fadd	v0.4s, v1.4s, v0.4s
	str	q0, [x0]
	ret
	.cfi_endproc
	.size slp_four_lanes, .-slp_four_lanes

	.section .note.GNU-stack, "", %progbits
