//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// NEXT sets row to the one after prev, or to prev if the tile has only n rows.
// DX holds the stride.
#define NEXT(n, prev, row) \
	LEAQ    (prev)(DX*4), row; \
	CMPQ    tile_rows(AX), $n; \
	CMOVQLE prev, row

// ROWS points R8 to R13 at the tile's rows of one operand.
#define ROWS(operand, stride) \
	MOVQ operand(AX), R8; \
	MOVQ stride(AX), DX;  \
	NEXT(1, R8, R9);      \
	NEXT(2, R9, R10);     \
	NEXT(3, R10, R11);    \
	NEXT(4, R11, R12);    \
	NEXT(5, R12, R13)

// EACH_ROW applies f to each row's pointer and its two vectors of sums.
#define EACH_ROW(f) f(R8, Y0, Y1); f(R9, Y2, Y3); f(R10, Y4, Y5); f(R11, Y6, Y7); f(R12, Y8, Y9); f(R13, Y10, Y11)
#define LOAD(row, left, right) VMOVUPS (row)(CX*4), left; VMOVUPS 32(row)(CX*4), right
#define STORE(row, left, right) VMOVUPS left, (row)(CX*4); VMOVUPS right, 32(row)(CX*4)

// ADD_PRODUCT adds element BX of a row of a, times the row of b in Y12 and Y13.
#define ADD_PRODUCT(row, left, right) \
	VBROADCASTSS (row)(BX*4), Y14; \
	VFMADD231PS  Y12, Y14, left;   \
	VFMADD231PS  Y13, Y14, right

// The twin of multiplyGo.
//
// func multiplyAVX2(t *tile)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	MOVQ tile_b(AX), R15 // the panel of b
	XORQ CX, CX          // its first column

panel:
	ROWS(tile_c, tile_cStride)
	EACH_ROW(LOAD)
	ROWS(tile_a, tile_aStride)
	MOVQ R15, SI
	MOVQ tile_depth(AX), DI
	MOVQ tile_aStep(AX), R14
	MOVQ tile_bStride(AX), DX
	XORQ BX, BX

depth:
	VMOVUPS (SI), Y12
	VMOVUPS 32(SI), Y13
	EACH_ROW(ADD_PRODUCT)
	ADDQ    R14, BX
	LEAQ    (SI)(DX*4), SI
	DECQ    DI
	JNZ     depth

	ROWS(tile_dst, tile_dstStride)
	EACH_ROW(STORE)
	ADDQ   $(4*const_PanelCols), R15
	ADDQ   $const_PanelCols, CX
	IMUL3Q $const_PanelCols, tile_panels(AX), DX
	CMPQ   CX, DX
	JLT    panel
	VZEROUPPER
	RET

// Each formula replaces Y0, a vector of the operand a, with the result.
#define B (R10)(AX*4)
#define C (R12)(AX*4)
#define GREATER $0x1e
#define ADD VADDPS B, Y0, Y0
#define SUB VSUBPS B, Y0, Y0
#define MUL VMULPS B, Y0, Y0
#define MUL_ADD VMOVUPS C, Y1; VFMADD132PS B, Y1, Y0
#define MAX VMAXPS B, Y0, Y0
#define WHERE VCMPPS GREATER, B, Y0, Y0; VANDPS C, Y0, Y0
#define SIGMOID_SLOPE VFNMADD231PS Y0, Y0, Y0; MUL
#define TANH_SLOPE VFNMADD213PS Y9, Y0, Y0; MUL
#define TANH VADDPS Y0, Y0, Y0; LOGISTIC(Y5); VSUBPS Y9, Y0, Y0
#define SIGMOID LOGISTIC(Y9)

// LOGISTIC gives s/(1 + exp(−Y0)). The limits' order of operands passes a NaN on.
// Adding n to a float's exponent, which starts at bit 23, multiplies it by 2ⁿ.
#define LOGISTIC(s) \
	VMULPS      Y6, Y0, Y0;  \
	VMINPS      Y0, Y7, Y0;  \
	VMAXPS      Y0, Y8, Y0;  \
	VROUNDPS    $0, Y0, Y1;  \
	VSUBPS      Y1, Y0, Y0;  \
	VMOVAPS     Y3, Y2;      \
	VFMADD213PS Y14, Y0, Y2; \
	VFMADD213PS Y13, Y0, Y2; \
	VFMADD213PS Y12, Y0, Y2; \
	VFMADD213PS Y11, Y0, Y2; \
	VFMADD213PS Y10, Y0, Y2; \
	VFMADD213PS Y9, Y0, Y2;  \
	VCVTPS2DQ   Y1, Y1;      \
	VPSLLD      $23, Y1, Y1; \
	VPADDD      Y1, Y2, Y2;  \
	VADDPS      Y9, Y2, Y2;  \
	VDIVPS      Y2, s, Y0

// CASE runs a formula over every row if the operation is op, and falls through if not.
#define CASE(op, formula, row, vector, other) \
	CMPQ    R14, $op;         \
	JNE     other;            \
row:                          \
	XORQ    AX, AX;           \
vector:                       \
	VMOVUPS (R8)(AX*4), Y0;   \
	formula;                  \
	VMOVUPS Y0, (DI)(AX*4);   \
	ADDQ    $8, AX;           \
	CMPQ    AX, DX;           \
	JLT     vector;           \
	LEAQ    (DI)(SI*4), DI;   \
	LEAQ    (R8)(R9*4), R8;   \
	LEAQ    (R10)(R11*4), R10; \
	LEAQ    (R12)(R13*4), R12; \
	DECQ    CX;               \
	JNZ     row;              \
	JMP     done;             \
other:

#define OPERAND(name, data, stride) MOVQ (name+Matrix_Data)(AX), data; MOVQ (name+Matrix_Stride)(AX), stride

// The twin of applyGo, for the first cols columns of every row.
//
// func applyAVX2(op operation, o *operands, cols int, k *logistic)
TEXT ·applyAVX2(SB), NOSPLIT, $0-32
	MOVQ op+0(FP), R14
	MOVQ o+8(FP), AX
	MOVQ cols+16(FP), DX
	MOVQ k+24(FP), BX
	MOVQ (operands_dst+Matrix_Rows)(AX), CX
	OPERAND(operands_dst, DI, SI)
	OPERAND(operands_a, R8, R9)
	OPERAND(operands_b, R10, R11)
	OPERAND(operands_c, R12, R13)
	CASE(const_opAdd, ADD, addRow, addVector, notAdd)
	CASE(const_opSub, SUB, subRow, subVector, notSub)
	CASE(const_opMul, MUL, mulRow, mulVector, notMul)
	CASE(const_opMulAdd, MUL_ADD, mulAddRow, mulAddVector, notMulAdd)
	CASE(const_opMax, MAX, maxRow, maxVector, notMax)
	CASE(const_opWhere, WHERE, whereRow, whereVector, notWhere)

	VBROADCASTSS logistic_two(BX), Y5
	VBROADCASTSS logistic_minusLog2E(BX), Y6
	VBROADCASTSS logistic_high(BX), Y7
	VBROADCASTSS logistic_low(BX), Y8
	VBROADCASTSS (logistic_series+0)(BX), Y9 // 1
	VBROADCASTSS (logistic_series+4)(BX), Y10
	VBROADCASTSS (logistic_series+8)(BX), Y11
	VBROADCASTSS (logistic_series+12)(BX), Y12
	VBROADCASTSS (logistic_series+16)(BX), Y13
	VBROADCASTSS (logistic_series+20)(BX), Y14
	VBROADCASTSS (logistic_series+24)(BX), Y3
	CASE(const_opSigmoid, SIGMOID, sigmoidRow, sigmoidVector, notSigmoid)
	CASE(const_opTanh, TANH, tanhRow, tanhVector, notTanh)
	CASE(const_opSigmoidSlope, SIGMOID_SLOPE, sigmoidSlopeRow, sigmoidSlopeVector, notSigmoidSlope)
	CASE(const_opTanhSlope, TANH_SLOPE, tanhSlopeRow, tanhSlopeVector, notTanhSlope)

done:
	VZEROUPPER
	RET
