
	.text
	.p2align 4
	.globl load_merge
	.type load_merge, %function
load_merge:
	.cfi_startproc
	ldr	w8, [x0]
	rev	w0, w8
	ret
	.cfi_endproc
	.size load_merge, .-load_merge

	.section .note.GNU-stack, "", %progbits
