
	.text
	.p2align 4
	.globl flags_one_test
	.type flags_one_test, %function
flags_one_test:
	.cfi_startproc
	ldr	w8, [x0]
	tst	w8, #112
	b.eq	.L2_flags_one_test
	ret
.L2_flags_one_test:
	b	plain
	.cfi_endproc
	.size flags_one_test, .-flags_one_test

	.section .note.GNU-stack, "", %progbits
