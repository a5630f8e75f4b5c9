
	.text
	.p2align 4
	.globl narrow_store_mask
	.type narrow_store_mask, %function
narrow_store_mask:
	.cfi_startproc
	movzbl	(%rsi), %eax
	movzbl	(%rdx), %ecx
	addl	%ecx, %eax
	movb	%al, (%rdi)
	ret
	.cfi_endproc
	.size narrow_store_mask, .-narrow_store_mask

	.section .note.GNU-stack, "", %progbits
