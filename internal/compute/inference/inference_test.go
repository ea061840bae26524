package inference

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestFunctionsAgreeWithGoAndGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 2))
	spread := func(least, most float64) float64 { return least * math.Pow(most/least, random.Float64()) }
	check := func(name string, got, want, within float64, at ...float64) {
		if !(math.Abs(got-want) <= within) {
			t.Errorf("%s%v is %v, want %v", name, at, got, want)
		}
	}
	for range 2000 {
		x := 1380 * (random.Float64() - 0.5)
		check("exp", exp(x), math.Exp(x), 1e-15*math.Exp(x), x)
		x = spread(1e-150, 1e150)
		check("ln", ln(x), math.Log(x), 1e-15*max(1, math.Abs(math.Log(x))), x)
		f, first, second := spread(1e-3, 50), spread(1, 400), spread(1, 1e6)
		check("fisherTail", fisherTail(f, first, second), distuv.F{D1: first, D2: second}.Survival(f), 1e-8, f, first, second)
		degrees := math.Round(spread(1, 1e6))
		x = degrees * spread(0.3, 3)
		check("chiSquareTail", chiSquareTail(x, degrees), distuv.ChiSquared{K: degrees}.Survival(x), 1e-8, x, degrees)
	}
	for _, x := range []float64{0, math.Inf(1)} {
		check("fisherTail", fisherTail(x, 1, 5), 1/(1+x), 1e-100, x)
		check("chiSquareTail", chiSquareTail(x, 1), 1/(1+x), 1e-100, x)
	}
}

func TestInvertAgreesWithGonum(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(3, 2)), mat.NewDense(40, 6, nil)
	rows.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, rows)
	products := func() (dense mat.Dense, ours [][]float64) {
		dense.Mul(rows.T(), rows)
		for i := range 6 {
			ours = append(ours, mat.Row(nil, i, &dense))
		}
		return dense, ours
	}
	want, ours := products()
	if err := want.Inverse(&want); err != nil || invert(ours) >= 0 {
		t.Fatal("the matrix has an inverse", err)
	}
	for i, row := range ours {
		if !mat.EqualApprox(mat.NewVecDense(6, row), want.RowView(i), 1e-14) {
			t.Errorf("row %d is %v", i, row)
		}
	}
	for i := range 40 {
		rows.Set(i, 4, 2*rows.At(i, 1)-rows.At(i, 3))
	}
	_, ours = products()
	if invert(ours) != 4 || math.Abs(ours[1][4]-2) > 1e-12 || math.Abs(ours[3][4]+1) > 1e-12 {
		t.Errorf("column 4 follows from 1 and 3, and the matrix is %v", ours)
	}
}

// The compiler fuses a product with a sum on arm64 wherever it may, which would change the last digits there.
func TestNoStepsAreFused(t *testing.T) {
	compile := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".", "../stats")
	compile.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := compile.CombinedOutput()
	if err != nil || !regexp.MustCompile(`model_sums\.go.*\tFMULD`).Match(listing) {
		t.Fatalf("no listing: %v\n%.500s", err, listing)
	}
	for _, found := range regexp.MustCompile(`(\w+\.go):\d+\)\tFN?M(?:ADD|SUB)`).FindAllSubmatch(listing, -1) {
		if string(found[1]) != "student.go" { // whose own test shows that its last bits do not matter
			t.Errorf("%s", found[0])
		}
	}
}
