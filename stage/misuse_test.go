package stage_test

import (
	"crypto/rand"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/dtw"
	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/ieco"
	"github.com/gaitkey/gaitkey/lda"
	"github.com/gaitkey/gaitkey/locker"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/scheme"
	"github.com/gaitkey/gaitkey/stage"
)

// Every exported function and method of the stages is called with every mix of
// nil, zero, empty, ragged and sound arguments, but for a nil receiver. It may panic only if its doc says so.
func TestStagesPanicOnlyAsDocumented(t *testing.T) {
	values := awkwardValues(t)
	calls := map[string]reflect.Value{}
	for _, f := range []any{
		bch.Dimensions, bch.New, bch.NewSoft, lda.ClassOf, lda.Contiguous, lda.Fit, lda.FitSubspaces,
		locker.Lock, locker.LockPoint, locker.MatchPoint, locker.Unlock, quantize.Reliability, quantize.Top,
		rp.ParseRounded, rp.Rotation, rp.Round, rp.Taking, fcs.ParseSpherical, fcs.RandomCodeword, scheme.Like, scheme.ParseSpherical,
		stage.Apply, stage.Dim, stage.Load, stage.Matrix, stage.NewLinear,
	} {
		function := reflect.ValueOf(f)
		calls[filepath.Base(runtime.FuncForPC(function.Pointer()).Name())] = function
	}
	for _, v := range values {
		for method := range v.Type().Methods() {
			calls[strings.TrimPrefix(v.Type().String(), "*")+"."+method.Name] = method.Func
		}
	}

	for name, doc := range exportedDocs(t, "bch", "dtw", "fcs", "ieco", "lda", "locker", "quantize", "rp", "scheme", "stage") {
		if assert.True(t, calls[name].IsValid(), "add %s, or a value of its type, to this test", name) && !strings.Contains(doc, "panics") {
			assert.Empty(t, firstPanic(calls[name], values, nil), name)
		}
	}
}

func TestEmptySeriesNeedNoDimension(t *testing.T) {
	var w dtw.Warper
	one := dtw.Series{Dim: 2, Values: []float64{3, 4}}
	assert.Zero(t, w.Distance(dtw.Series{}, dtw.Series{}))
	assert.Equal(t, math.Inf(1), w.Distance(one, dtw.Series{}))
	path, distance := w.Path(nil, one, dtw.Series{Dim: 2, Values: []float64{0, 0}})
	assert.Equal(t, []dtw.Step{{}}, path)
	assert.InDelta(t, 5, distance, 1e-12)
}

// awkwardValues returns arguments to try, beside each type's zero value.
func awkwardValues(t *testing.T) (values []reflect.Value) {
	code, err := bch.New(3, 1)
	require.NoError(t, err)
	soft, err := bch.NewSoft(8, 4)
	require.NoError(t, err)
	square := mat.NewDense(2, 2, []float64{1, 2, 3, 5})
	rounded, err := rp.Round(square)
	require.NoError(t, err)
	sound := [][]float64{{1, 2}, {2, 1}, {4, 4}}
	class := lda.ClassOf(sound)
	for _, v := range []any{
		-1, 1, 2, 3, uint32(7), 1.0, math.NaN(), rand.Reader, strings.NewReader(""),
		[]byte{}, []byte{1}, []byte{1, 0, 1}, make([]byte, 3*locker.PointSize), make([]byte, 5*locker.PointSize),
		[]int16{}, []int16{1, -1}, []int{}, []int{0}, []int{-1, 9}, [][]int{nil}, [][]int{{0, 1}}, [][]int{{0}, {9}},
		[]float64{}, []float64{1}, []float64{1, 0}, []float64{math.NaN(), 0},
		[][]float64{nil, nil}, [][]float64{{1, 2}, {3}}, [][]float64{{1}, {2, 3}}, [][]float64{{1}, {2}}, sound,
		&mat.Dense{}, square, &mat.SymDense{},
		code, &bch.Code{}, soft, &bch.Soft{}, rounded, rp.Gaussian{Rows: -1}, rp.Orthogonal{Rows: 3},
		ieco.Scheme{Code: code, SymbolBits: 1}, ieco.Scheme{Code: code},
		[]lda.Class{{}, {}}, []lda.Class{class, {}}, []lda.Class{class, {Mean: class.Mean}}, []lda.Class{class, class},
		[]lda.Class{class, lda.ClassOf([][]float64{{1}})}, lda.Options{Dims: -1, Nuisance: &mat.SymDense{}},
		&lda.Projection{}, lda.Direction{}, &dtw.Warper{Cost: dtw.CostFunc(nil)}, dtw.Series{Values: []float64{1}},
		quantize.Sign{}, quantize.Gray{Bits: 2}, quantize.Binary{Bits: -1}, quantize.ByMargin{}, quantize.ByVariance{},
		quantize.ByErf{Others: sound}, quantize.ByErf{Others: [][]float64{{1}, nil}},
		fcs.Binary{Code: code}, fcs.Spherical{MaxBits: -1}, &fcs.SphericalCommitment{}, &scheme.IECOHelper{}, &scheme.GrayFCSHelper{},
		scheme.Spherical{EntryBits: 3}, scheme.IECO{Code: code}, scheme.IECO{Code: &bch.Code{}}, scheme.GrayFCS{Code: code, NoLDA: true},
		scheme.GrayFCS{Code: code, Background: [][]float64{{1}, nil}}, &scheme.ChainHelper{},
		scheme.Chain{Binding: fcs.Binary{Code: code}, Transforms: []stage.Transform{rp.Orthogonal{Rows: 3}}},
		scheme.Chain{Binding: fcs.Binary{Code: code}, Transforms: []stage.Transform{nil}}, scheme.Chain{Binding: fcs.Binary{}},
		stage.State{nil}, stage.State(sound), stage.Standard{}, stage.MinMax{}, stage.PCA{Variance: 2},
		lda.Subspaces{Count: -1}, lda.Subspaces{AtLeast: 3}, dtw.References{Count: 2}, dtw.References{Count: 2, Dim: -1},
		rp.Drawn{Projection: rp.Gaussian{}},
	} {
		values = append(values, reflect.ValueOf(v))
	}
	return values
}

// firstPanic completes args in every way, and describes the first call that panics.
func firstPanic(f reflect.Value, values, args []reflect.Value) (found string) {
	if len(args) == f.Type().NumIn() {
		defer func() {
			if cause := recover(); cause != nil {
				found = fmt.Sprintf("%v, for %v", cause, args)
			}
		}()
		if f.Type().IsVariadic() {
			f.CallSlice(args)
		} else {
			f.Call(args)
		}
		return ""
	}
	parameter := f.Type().In(len(args))
	tried := values
	if isReceiver := len(args) == 0 && parameter.Kind() == reflect.Pointer && parameter.Elem().PkgPath() != "gonum.org/v1/gonum/mat"; !isReceiver {
		tried = append([]reflect.Value{reflect.Zero(parameter)}, values...)
	}
	for _, v := range tried {
		if found == "" && v.Type().AssignableTo(parameter) {
			found = firstPanic(f, values, append(args, v))
		}
	}
	return found
}

// exportedDocs returns the doc comment of each exported function and method.
func exportedDocs(t *testing.T, packages ...string) map[string]string {
	docs := map[string]string{}
	for _, name := range packages {
		paths, err := filepath.Glob(filepath.Join("..", name, "*.go"))
		require.NoError(t, err)
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
			require.NoError(t, err)
			for _, declaration := range file.Decls {
				f, ok := declaration.(*ast.FuncDecl)
				if !ok || !f.Name.IsExported() || strings.HasSuffix(path, "_test.go") {
					continue
				}
				receiver := ""
				if f.Recv != nil {
					receiver = strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") + "."
				}
				if receiver == "" || token.IsExported(receiver) {
					docs[name+"."+receiver+f.Name.Name] = f.Doc.Text()
				}
			}
		}
	}
	return docs
}
