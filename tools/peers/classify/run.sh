#!/bin/sh
# Compares classify with LIBSVM (libsvm-tools) and scikit-learn on cnu's patterns.
set -eu
cd "$(dirname "$0")/../../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/ours" tools/peers/classify/ours.go
export GOMAXPROCS=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
"$work/ours" "${GAITKEY_SHARED:-../shared}/corpus/cnu" >"$work/report.json"
"${PYTHON:-python3}" tools/peers/classify/compare.py "$work/report.json"
