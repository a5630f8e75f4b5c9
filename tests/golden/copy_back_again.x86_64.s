
	.text
	.p2align 4
	.globl copy_back_again
	.type copy_back_again, %function
copy_back_again:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	call	work
	movq	%rax, %rbx
	movq	%rax, %rdi
	call	work
	movq	%rbx, %rax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size copy_back_again, .-copy_back_again

	.section .note.GNU-stack, "", %progbits
