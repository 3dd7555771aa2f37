//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(bits, X, Y) MOVQ $bits, AX; VMOVQ AX, X; VBROADCASTSD X, Y

// One step of Horner's rule in u² (Y3) on the even (Y4) and odd (Y5) powers.
#define HORNER(k) \
	VBROADCASTSD (k*8)(R11), Y7;   \
	VBROADCASTSD (k*8+8)(R11), Y8; \
	VFMADD213PD  Y7, Y3, Y4;       \
	VFMADD213PD  Y8, Y3, Y5

// The twin of runGo.
//
// func sweepAVX2(s *sweep, series *[16]float64)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-16
	MOVQ s+0(FP), AX
	MOVQ sweep_cells(AX), DI
	MOVQ (sweep_cells+8)(AX), CX
	MOVQ sweep_last(AX), R12
	MOVQ sweep_beforeLast(AX), R13
	MOVQ sweep_a(AX), SI
	MOVQ sweep_b(AX), DX
	MOVQ sweep_dim(AX), R8
	MOVQ sweep_stride(AX), R9
	MOVQ sweep_metric(AX), R10
	IMULQ R9, R8                 // where the coordinates end
	XORQ BX, BX                  // the first of four cells
	CMPQ R10, $const_Arc
	JNE  cells
	MOVQ series+8(FP), R11
	SPLAT(0x3FE0000000000000, X10, Y10) // 1/2
	SPLAT(0x4000000000000000, X11, Y11) // 2
	SPLAT(0x400921FB54442D18, X12, Y12) // π
	VXORPD Y13, Y13, Y13

cells:
	VXORPD Y0, Y0, Y0
	MOVQ   BX, AX

axis:
	VMOVUPD     (SI)(AX*8), Y1
	VSUBPD      (DX)(AX*8), Y1, Y1
	VFMADD231PD Y1, Y1, Y0
	ADDQ        R9, AX
	CMPQ        AX, R8
	JLT         axis

	CMPQ    R10, $const_SquaredEuclidean
	JEQ     store
	CMPQ    R10, $const_Arc
	JEQ     arc
	VSQRTPD Y0, Y0
	JMP     store

arc:
	VMULPD      Y10, Y0, Y0
	VSUBPD      Y0, Y11, Y1
	VMINPD      Y0, Y1, Y2
	VMAXPD      Y13, Y2, Y2      // u
	VCMPPD      $1, Y0, Y1, Y6   // the angle is obtuse
	VMULPD      Y2, Y2, Y3
	VBROADCASTSD (14*8)(R11), Y4
	VBROADCASTSD (15*8)(R11), Y5
	HORNER(12)
	HORNER(10)
	HORNER(8)
	HORNER(6)
	HORNER(4)
	HORNER(2)
	HORNER(0)
	VFMADD231PD Y2, Y5, Y4
	VSQRTPD     Y2, Y2
	VMULPD      Y2, Y4, Y0
	VSUBPD      Y0, Y12, Y1
	VBLENDVPD   Y6, Y1, Y0, Y0

store:
	VMOVUPD (R13)(BX*8), Y1
	VMINPD  (R12)(BX*8), Y1, Y1
	VMINPD  8(R12)(BX*8), Y1, Y1
	VADDPD  Y1, Y0, Y0
	VMOVUPD Y0, (DI)(BX*8)
	ADDQ    $const_lanes, BX
	CMPQ    BX, CX
	JLT     cells
	VZEROUPPER
	RET
