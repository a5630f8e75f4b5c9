
	.text
	.p2align 4
	.globl vec_byte_sum
	.type vec_byte_sum, %function
vec_byte_sum:
	.cfi_startproc
	testl	%esi, %esi
	movl	$0, %ecx
	cmovge	%esi, %ecx
	cmpl	$16, %ecx
	jb	.L11_vec_byte_sum
	movl	%ecx, %edx
	andl	$-32, %edx
	je	.L13_vec_byte_sum
	vxorps	%ymm0, %ymm0, %ymm0
	vxorps	%ymm1, %ymm1, %ymm1
	vxorps	%ymm2, %ymm2, %ymm2
	vxorps	%ymm3, %ymm3, %ymm3
	xorl	%eax, %eax
	.p2align 5
.L3_vec_byte_sum:
	vpabsb	(%rdi,%rax), %ymm4
	vpmovzxbw	%xmm4, %ymm5
	vextracti128	$1, %ymm4, %xmm4
	vpmovzxbw	%xmm4, %ymm4
	vpmovzxwd	%xmm5, %ymm6
	vextracti128	$1, %ymm5, %xmm5
	vpmovzxwd	%xmm5, %ymm5
	vpmovzxwd	%xmm4, %ymm7
	vextracti128	$1, %ymm4, %xmm4
	vpmovzxwd	%xmm4, %ymm4
	vpaddd	%ymm6, %ymm0, %ymm0
	vpaddd	%ymm5, %ymm1, %ymm1
	vpaddd	%ymm7, %ymm2, %ymm2
	vpaddd	%ymm4, %ymm3, %ymm3
	addq	$32, %rax
	cmpl	%edx, %eax
	jne	.L3_vec_byte_sum
.L4_vec_byte_sum:
	vpaddd	%ymm1, %ymm0, %ymm0
	vpaddd	%ymm2, %ymm0, %ymm0
	vpaddd	%ymm3, %ymm0, %ymm0
	vextracti128	$1, %ymm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vpshufd	$78, %xmm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vpshufd	$177, %xmm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vmovd	%xmm0, %eax
	andl	$16, %ecx
	addl	%edx, %ecx
	cmpl	%ecx, %edx
	je	.L14_vec_byte_sum
	movslq	%edx, %rdx
	vxorps	%xmm4, %xmm4, %xmm4
	vxorps	%xmm5, %xmm5, %xmm5
	vxorps	%xmm0, %xmm0, %xmm0
	vxorps	%xmm1, %xmm1, %xmm1
	vxorps	%xmm2, %xmm2, %xmm2
	vxorps	%xmm3, %xmm3, %xmm3
	.p2align 5
.L6_vec_byte_sum:
	vpabsb	(%rdi,%rdx), %xmm6
	vpunpcklbw	%xmm4, %xmm6, %xmm7
	vpunpckhbw	%xmm4, %xmm6, %xmm6
	vpunpcklwd	%xmm5, %xmm7, %xmm8
	vpunpckhwd	%xmm5, %xmm7, %xmm7
	vpunpcklwd	%xmm5, %xmm6, %xmm9
	vpunpckhwd	%xmm5, %xmm6, %xmm6
	vpaddd	%xmm8, %xmm0, %xmm0
	vpaddd	%xmm7, %xmm1, %xmm1
	vpaddd	%xmm9, %xmm2, %xmm2
	vpaddd	%xmm6, %xmm3, %xmm3
	addq	$16, %rdx
	cmpl	%ecx, %edx
	jne	.L6_vec_byte_sum
.L7_vec_byte_sum:
	vpaddd	%xmm1, %xmm0, %xmm0
	vpaddd	%xmm2, %xmm0, %xmm0
	vpaddd	%xmm3, %xmm0, %xmm0
	vpshufd	$78, %xmm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vpshufd	$177, %xmm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vmovd	%xmm0, %edx
	addl	%edx, %eax
	cmpl	%esi, %ecx
	jge	.L10_vec_byte_sum
.L8_vec_byte_sum:
	movslq	%ecx, %rcx
	.p2align 5
.L9_vec_byte_sum:
	movsbl	(%rdi,%rcx), %edx
	movl	%edx, %r8d
	negl	%r8d
	cmovs	%edx, %r8d
	addl	%r8d, %eax
	addq	$1, %rcx
	cmpl	%esi, %ecx
	jl	.L9_vec_byte_sum
.L10_vec_byte_sum:
	vzeroupper
	ret
.L11_vec_byte_sum:
	xorl	%eax, %eax
	xorl	%ecx, %ecx
	cmpl	%esi, %ecx
	jl	.L8_vec_byte_sum
	jmp	.L10_vec_byte_sum
.L13_vec_byte_sum:
	vxorps	%ymm0, %ymm0, %ymm0
	vxorps	%ymm1, %ymm1, %ymm1
	vxorps	%ymm2, %ymm2, %ymm2
	vxorps	%ymm3, %ymm3, %ymm3
	jmp	.L4_vec_byte_sum
.L14_vec_byte_sum:
	vxorps	%xmm0, %xmm0, %xmm0
	vxorps	%xmm1, %xmm1, %xmm1
	vxorps	%xmm2, %xmm2, %xmm2
	vxorps	%xmm3, %xmm3, %xmm3
	jmp	.L7_vec_byte_sum
	.cfi_endproc
	.size vec_byte_sum, .-vec_byte_sum

	.section .note.GNU-stack, "", %progbits
