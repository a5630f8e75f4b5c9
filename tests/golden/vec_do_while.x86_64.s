
	.text
	.p2align 4
	.globl vec_do_while
	.type vec_do_while, %function
vec_do_while:
	.cfi_startproc
	addl	$-1, %esi
	addq	$1, %rsi
	movq	%rsi, %rcx
	andq	$-32, %rcx
	vmovd	%edx, %xmm0
	vpbroadcastd	%xmm0, %ymm0
	leaq	(%rdi,%rcx,4), %rax
	je	.L3_vec_do_while
	vmovups	.Lconst0_vec_do_while(%rip), %ymm1
	vpxor	%ymm1, %ymm0, %ymm2
	.p2align 5
.L2_vec_do_while:
	vmovups	(%rdi), %ymm3
	vmovups	32(%rdi), %ymm4
	vmovups	64(%rdi), %ymm5
	vmovups	96(%rdi), %ymm6
	vpsubd	%ymm0, %ymm3, %ymm7
	vpsubd	%ymm0, %ymm4, %ymm8
	vpsubd	%ymm0, %ymm5, %ymm9
	vpsubd	%ymm0, %ymm6, %ymm10
	vpxor	%ymm1, %ymm3, %ymm3
	vpcmpgtd	%ymm2, %ymm3, %ymm3
	vpand	%ymm7, %ymm3, %ymm3
	vpxor	%ymm1, %ymm4, %ymm4
	vpcmpgtd	%ymm2, %ymm4, %ymm4
	vpand	%ymm8, %ymm4, %ymm4
	vpxor	%ymm1, %ymm5, %ymm5
	vpcmpgtd	%ymm2, %ymm5, %ymm5
	vpand	%ymm9, %ymm5, %ymm5
	vpxor	%ymm1, %ymm6, %ymm6
	vpcmpgtd	%ymm2, %ymm6, %ymm6
	vpand	%ymm10, %ymm6, %ymm6
	vmovups	%ymm3, (%rdi)
	vmovups	%ymm4, 32(%rdi)
	vmovups	%ymm5, 64(%rdi)
	vmovups	%ymm6, 96(%rdi)
	addq	$128, %rdi
	cmpq	%rax, %rdi
	jne	.L2_vec_do_while
.L3_vec_do_while:
	movq	%rsi, %rdi
	andq	$24, %rdi
	leaq	(%rcx,%rdi), %r8
	leaq	(%rax,%rdi,4), %rdi
	cmpq	%r8, %rcx
	je	.L6_vec_do_while
	vmovups	.Lconst0_vec_do_while(%rip), %ymm1
	vpxor	%ymm1, %ymm0, %ymm2
	.p2align 5
.L5_vec_do_while:
	vmovups	(%rax), %ymm3
	vpsubd	%ymm0, %ymm3, %ymm4
	vpxor	%ymm1, %ymm3, %ymm3
	vpcmpgtd	%ymm2, %ymm3, %ymm3
	vpand	%ymm4, %ymm3, %ymm3
	vmovups	%ymm3, (%rax)
	addq	$32, %rax
	cmpq	%rdi, %rax
	jne	.L5_vec_do_while
.L6_vec_do_while:
	cmpq	%rsi, %r8
	jge	.L9_vec_do_while
	subq	%r8, %rsi
	leaq	(%rdi,%rsi,4), %rax
	xorl	%ecx, %ecx
	.p2align 5
.L8_vec_do_while:
	movl	(%rdi), %esi
	subl	%edx, %esi
	cmovbe	%ecx, %esi
	movl	%esi, (%rdi)
	addq	$4, %rdi
	cmpq	%rax, %rdi
	jne	.L8_vec_do_while
.L9_vec_do_while:
	vzeroupper
	ret
	.cfi_endproc
	.size vec_do_while, .-vec_do_while
	.section .rodata.cst32, "aM", %progbits, 32
	.balign 32
.Lconst0_vec_do_while:
	.long -2147483648, -2147483648, -2147483648, -2147483648, -2147483648, -2147483648, -2147483648, -2147483648

	.section .note.GNU-stack, "", %progbits
