//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// BUTTERFLY sets sum to a + b and b to a − b.
#define BUTTERFLY(a, b, sum) \
	VPADDW b, a, sum; \
	VPSUBW b, a, b

// HADAMARD4 transforms a, b, c, d into a, b, c, d. It overwrites Y8 and Y9.
#define HADAMARD4(a, b, c, d) \
	BUTTERFLY(a, b, Y8); \
	BUTTERFLY(c, d, Y9); \
	VPADDW Y9, Y8, a;    \
	VPSUBW Y9, Y8, c;    \
	VPSUBW d, b, Y8;     \
	VPADDW d, b, b;      \
	VMOVDQA Y8, d

// LOAD reads position j of the row at SI, negated if bit j+1 of Y15 is set.
#define LOAD(j, r) \
	VPSLLW  $(14-j), Y15, Y8; \
	VMOVDQU (32*j)(SI), r;    \
	VPSIGNW Y8, r, r

// STORE writes a + b to row j of the column at DI, and a − b to row j+4.
#define STORE(j, a, b) \
	BUTTERFLY(a, b, Y8);      \
	VMOVDQA Y8, (256*j)(DI); \
	VMOVDQA b, (256*j+1024)(DI)

// PEAK raises Y14 to |a| + |b|, which is the greater of |a + b| and |a − b|.
#define PEAK(a, b) \
	VPABSW  a, a;    \
	VPABSW  b, b;    \
	VPADDW  a, b, a; \
	VPMAXSW a, Y14, Y14

// func widePeak(word *wideWord, signs uint64) int
TEXT ·widePeak(SB), 0, $2080-24
	MOVQ word+0(FP), SI
	MOVQ signs+8(FP), DX
	LEAQ 31(SP), BX
	ANDQ $-32, BX
	MOVQ BX, DI
	MOVQ $8, CX

rows:
	// The low bit keeps every shifted lane from being zero, which VPSIGNW would copy.
	MOVBLZX      DX, AX
	LEAL         1(AX)(AX*1), AX
	VMOVD        AX, X15
	VPBROADCASTW X15, Y15
	LOAD(0, Y0)
	LOAD(1, Y1)
	LOAD(2, Y2)
	LOAD(3, Y3)
	LOAD(4, Y4)
	LOAD(5, Y5)
	LOAD(6, Y6)
	LOAD(7, Y7)
	HADAMARD4(Y0, Y1, Y2, Y3)
	HADAMARD4(Y4, Y5, Y6, Y7)
	STORE(0, Y0, Y4)
	STORE(1, Y1, Y5)
	STORE(2, Y2, Y6)
	STORE(3, Y3, Y7)
	SHRQ         $8, DX
	ADDQ         $256, SI
	ADDQ         $32, DI
	DECQ         CX
	JNZ          rows

	VPXOR Y14, Y14, Y14
	MOVQ  $8, CX

columns:
	VMOVDQA (BX), Y0
	VMOVDQA 32(BX), Y1
	VMOVDQA 64(BX), Y2
	VMOVDQA 96(BX), Y3
	VMOVDQA 128(BX), Y4
	VMOVDQA 160(BX), Y5
	VMOVDQA 192(BX), Y6
	VMOVDQA 224(BX), Y7
	HADAMARD4(Y0, Y1, Y2, Y3)
	HADAMARD4(Y4, Y5, Y6, Y7)
	PEAK(Y0, Y4)
	PEAK(Y1, Y5)
	PEAK(Y2, Y6)
	PEAK(Y3, Y7)
	ADDQ    $256, BX
	DECQ    CX
	JNZ     columns

	// The greatest lane is the complement of the least complement.
	VEXTRACTI128 $1, Y14, X0
	VPMAXSW      X0, X14, X0
	VPCMPEQW     X1, X1, X1
	VPXOR        X1, X0, X0
	VPHMINPOSUW  X0, X0
	VMOVD        X0, AX
	NOTL         AX
	MOVWQZX      AX, AX
	MOVQ         AX, ret+16(FP)
	VZEROUPPER
	RET

// EACH_PART applies f to the four registers that hold 64 elements of a sum, and their offsets.
#define EACH_PART(f) f(0, Y0); f(32, Y1); f(64, Y2); f(96, Y3)
#define ZERO(at, r) VPXOR r, r, r
#define TIMES_ALPHA(at, r) VPADDW r, r, r; VPCMPGTW Y14, r, Y4; VPAND Y13, Y4, Y4; VPXOR Y4, r, r
#define ADD_MASKED(at, r) VPAND at(R10), Y5, Y4; VPXOR Y4, r, r
#define STORE_SUM(at, r) VMOVDQU r, at(DI)

// The twin of combineGo.
//
// func combineAVX2(f *field, sum, coefficients []uint16, bits int, rows []uint16)
TEXT ·combineAVX2(SB), NOSPLIT, $0-88
	MOVQ         f+0(FP), AX
	VPBROADCASTW field_n(AX), Y14
	VPBROADCASTW field_primitive(AX), Y13
	MOVQ         sum_base+8(FP), DI
	MOVQ         sum_len+16(FP), R8        // columns
	MOVQ         coefficients_base+32(FP), DX
	MOVQ         coefficients_len+40(FP), R9
	MOVQ         rows_base+64(FP), SI
	MOVQ         R8, BX                    // columns left
	MOVQ         bits+56(FP), CX
	XORL         R11, R11
	BTSL         CX, R11
	VMOVD        R11, X11
	VPBROADCASTW X11, Y11                  // the bit above a coefficient's highest

part:
	EACH_PART(ZERO)
	VMOVDQA Y11, Y12
	MOVQ    CX, R11

bit:
	VPSRLW $1, Y12, Y12
	MOVQ   SI, R10
	XORL   AX, AX

row:
	VPBROADCASTW (DX)(AX*2), Y5
	VPAND        Y12, Y5, Y5
	VPCMPEQW     Y12, Y5, Y5
	EACH_PART(ADD_MASKED)
	LEAQ         (R10)(R8*2), R10
	INCQ         AX
	CMPQ         AX, R9
	JLT          row
	DECQ         R11
	JZ           store
	EACH_PART(TIMES_ALPHA)
	JMP          bit

store:
	EACH_PART(STORE_SUM)
	ADDQ $(2*const_lanes), SI
	ADDQ $(2*const_lanes), DI
	SUBQ $const_lanes, BX
	JGT  part
	VZEROUPPER
	RET
