
	.text
	.p2align 4
	.globl math_inline
	.type math_inline, %function
math_inline:
	.cfi_startproc
	frintm	d1, d0
	fsub	d0, d0, d1
	ret
	.cfi_endproc
	.size math_inline, .-math_inline

	.section .note.GNU-stack, "", %progbits
