
	.text
	.p2align 4
	.globl ext_reuse
	.type ext_reuse, %function
ext_reuse:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	call	get
	movslq	%eax, %rbx
	movq	%rbx, %rdi
	call	put
	movq	%rbx, %rdi
	call	put
	movl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size ext_reuse, .-ext_reuse

	.section .note.GNU-stack, "", %progbits
