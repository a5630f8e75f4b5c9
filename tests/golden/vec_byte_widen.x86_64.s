
	.text
	.p2align 4
	.globl vec_byte_widen
	.type vec_byte_widen, %function
vec_byte_widen:
	.cfi_startproc
	testl	%ecx, %ecx
	movl	$0, %r8d
	cmovge	%ecx, %r8d
	cmpl	$16, %r8d
	jb	.L11_vec_byte_widen
	movl	%r8d, %eax
	andl	$-64, %eax
	je	.L4_vec_byte_widen
	vmovups	.Lconst0_vec_byte_widen(%rip), %ymm0
	xorl	%r9d, %r9d
	.p2align 5
.L3_vec_byte_widen:
	vpmovzxbw	(%rsi,%r9), %ymm1
	vpmovzxbw	16(%rsi,%r9), %ymm2
	vpmovzxbw	32(%rsi,%r9), %ymm3
	vpmovzxbw	48(%rsi,%r9), %ymm4
	vpmovzxbw	(%rdx,%r9), %ymm5
	vpmovzxbw	16(%rdx,%r9), %ymm6
	vpmovzxbw	32(%rdx,%r9), %ymm7
	vpmovzxbw	48(%rdx,%r9), %ymm8
	vpaddw	%ymm5, %ymm1, %ymm1
	vpaddw	%ymm6, %ymm2, %ymm2
	vpaddw	%ymm7, %ymm3, %ymm3
	vpaddw	%ymm8, %ymm4, %ymm4
	vpsrlw	$1, %ymm1, %ymm1
	vpsrlw	$1, %ymm2, %ymm2
	vpsrlw	$1, %ymm3, %ymm3
	vpsrlw	$1, %ymm4, %ymm4
	vpand	%ymm0, %ymm1, %ymm1
	vpand	%ymm0, %ymm2, %ymm2
	vpackuswb	%ymm2, %ymm1, %ymm1
	vpermq	$216, %ymm1, %ymm1
	vpand	%ymm0, %ymm3, %ymm2
	vpand	%ymm0, %ymm4, %ymm3
	vpackuswb	%ymm3, %ymm2, %ymm2
	vpermq	$216, %ymm2, %ymm2
	vmovups	%ymm1, (%rdi,%r9)
	vmovups	%ymm2, 32(%rdi,%r9)
	addq	$64, %r9
	cmpl	%eax, %r9d
	jne	.L3_vec_byte_widen
.L4_vec_byte_widen:
	movl	%r8d, %r10d
	andl	$63, %r10d
	cmpl	$32, %r8d
	movl	$0, %r9d
	cmovae	%r10d, %r9d
	testl	%r9d, %r9d
	jle	.L8_vec_byte_widen
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	leal	-32(%r9), %r10d
	vmovups	.Lconst0_vec_byte_widen(%rip), %ymm0
	xorl	%r11d, %r11d
	.p2align 5
.L6_vec_byte_widen:
	cmpl	%r10d, %r11d
	movl	%r10d, %ebx
	cmovl	%r11d, %ebx
	addl	%eax, %ebx
	movslq	%ebx, %rbx
	vpmovzxbw	(%rsi,%rbx), %ymm1
	vpmovzxbw	16(%rsi,%rbx), %ymm2
	vpmovzxbw	(%rdx,%rbx), %ymm3
	vpmovzxbw	16(%rdx,%rbx), %ymm4
	vpaddw	%ymm3, %ymm1, %ymm1
	vpaddw	%ymm4, %ymm2, %ymm2
	vpsrlw	$1, %ymm1, %ymm1
	vpsrlw	$1, %ymm2, %ymm2
	vpand	%ymm0, %ymm1, %ymm1
	vpand	%ymm0, %ymm2, %ymm2
	vpackuswb	%ymm2, %ymm1, %ymm1
	vpermq	$216, %ymm1, %ymm1
	vmovups	%ymm1, (%rdi,%rbx)
	addl	$32, %r11d
	cmpl	%r9d, %r11d
	jl	.L6_vec_byte_widen
	popq	%rbx
	.cfi_def_cfa_offset 8
.L8_vec_byte_widen:
	.cfi_restore 3
	addl	%r9d, %eax
	movl	%r8d, %r9d
	andl	$31, %r9d
	cmpl	%r8d, %r9d
	movl	$0, %r8d
	cmove	%r9d, %r8d
	andl	$-16, %r8d
	addl	%eax, %r8d
	cmpl	%r8d, %eax
	je	.L12_vec_byte_widen
	movslq	%eax, %rax
	vxorps	%xmm0, %xmm0, %xmm0
	vmovups	.Lconst1_vec_byte_widen(%rip), %xmm1
	.p2align 5
.L10_vec_byte_widen:
	vmovups	(%rsi,%rax), %xmm2
	vmovups	(%rdx,%rax), %xmm3
	vpunpcklbw	%xmm0, %xmm2, %xmm4
	vpunpckhbw	%xmm0, %xmm2, %xmm2
	vpunpcklbw	%xmm0, %xmm3, %xmm5
	vpunpckhbw	%xmm0, %xmm3, %xmm3
	vpaddw	%xmm5, %xmm4, %xmm4
	vpaddw	%xmm3, %xmm2, %xmm2
	vpsrlw	$1, %xmm4, %xmm3
	vpsrlw	$1, %xmm2, %xmm2
	vpand	%xmm1, %xmm3, %xmm3
	vpand	%xmm1, %xmm2, %xmm2
	vpackuswb	%xmm2, %xmm3, %xmm2
	vmovups	%xmm2, (%rdi,%rax)
	addq	$16, %rax
	cmpl	%r8d, %eax
	jne	.L10_vec_byte_widen
	jmp	.L12_vec_byte_widen
.L11_vec_byte_widen:
	xorl	%r8d, %r8d
.L12_vec_byte_widen:
	cmpl	%ecx, %r8d
	jge	.L15_vec_byte_widen
	movslq	%r8d, %rax
	.p2align 5
.L14_vec_byte_widen:
	movzbl	(%rsi,%rax), %r8d
	movzbl	(%rdx,%rax), %r9d
	addl	%r9d, %r8d
	sarl	$1, %r8d
	movb	%r8b, (%rdi,%rax)
	addq	$1, %rax
	cmpl	%ecx, %eax
	jl	.L14_vec_byte_widen
.L15_vec_byte_widen:
	vzeroupper
	ret
	.cfi_endproc
	.size vec_byte_widen, .-vec_byte_widen
	.section .rodata.cst32, "aM", %progbits, 32
	.balign 32
.Lconst0_vec_byte_widen:
	.long 16711935, 16711935, 16711935, 16711935, 16711935, 16711935, 16711935, 16711935
	.section .rodata.cst16, "aM", %progbits, 16
	.balign 16
.Lconst1_vec_byte_widen:
	.long 16711935, 16711935, 16711935, 16711935

	.section .note.GNU-stack, "", %progbits
