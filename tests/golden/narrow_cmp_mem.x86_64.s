
	.text
	.p2align 4
	.globl narrow_cmp_mem
	.type narrow_cmp_mem, %function
narrow_cmp_mem:
	.cfi_startproc
	movzbl	5(%rsi), %eax
	cmpb	%al, 3(%rdi)
	je	.L2_narrow_cmp_mem
	ret
.L2_narrow_cmp_mem:
	jmp	hit
	.cfi_endproc
	.size narrow_cmp_mem, .-narrow_cmp_mem

	.section .note.GNU-stack, "", %progbits
