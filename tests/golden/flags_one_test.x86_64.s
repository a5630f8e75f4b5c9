
	.text
	.p2align 4
	.globl flags_one_test
	.type flags_one_test, %function
flags_one_test:
	.cfi_startproc
	testb	$112, (%rdi)
	je	.L2_flags_one_test
	ret
.L2_flags_one_test:
	jmp	plain
	.cfi_endproc
	.size flags_one_test, .-flags_one_test

	.section .note.GNU-stack, "", %progbits
