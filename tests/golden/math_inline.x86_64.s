
	.text
	.p2align 4
	.globl math_inline
	.type math_inline, %function
math_inline:
	.cfi_startproc
	vroundsd	$9, %xmm0, %xmm0, %xmm1
	vsubsd	%xmm1, %xmm0, %xmm0
	ret
	.cfi_endproc
	.size math_inline, .-math_inline

	.section .note.GNU-stack, "", %progbits
