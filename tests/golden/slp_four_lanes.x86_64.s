
	.text
	.p2align 4
	.globl slp_four_lanes
	.type slp_four_lanes, %function
slp_four_lanes:
	.cfi_startproc
	vpbroadcastd	%xmm0, %xmm0
	vmulps	(%rsi), %xmm0, %xmm0
	vaddps	(%rdi), %xmm0, %xmm0
	vmovups	%xmm0, (%rdi)
	ret
	.cfi_endproc
	.size slp_four_lanes, .-slp_four_lanes

	.section .note.GNU-stack, "", %progbits
