
	.text
	.p2align 4
	.globl select_and_chain
	.type select_and_chain, %function
select_and_chain:
	.cfi_startproc
	cmp	w1, w2
	csel	w8, w4, w5, le
	cmp	w0, w1
	ccmp	w0, w2, #0, le
	csel	w0, w3, w8, le
	ret
	.cfi_endproc
	.size select_and_chain, .-select_and_chain

	.section .note.GNU-stack, "", %progbits
