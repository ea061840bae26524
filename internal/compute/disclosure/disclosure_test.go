package disclosure

import (
	"errors"
	"slices"
	"testing"
)

// table states the cells of a table of counts, row by row, and then the sums of its rows and of its columns.
func table(sizes [][]int) (statements []*Statement) {
	pool, across, down := &Pool{MinCount: 5}, make([][]int, len(sizes)), make([][]int, len(sizes[0]))
	var cells [][]int
	for i, line := range sizes {
		for j, size := range line {
			var rows []int
			for range size {
				rows, pool.Rows = append(rows, pool.Rows), pool.Rows+1
			}
			cells, across[i], down[j] = append(cells, rows), append(across[i], rows...), append(down[j], rows...)
		}
	}
	for _, rows := range slices.Concat(cells, across, down) {
		count := &Count{Pool: pool, Rows: slices.Values(rows), Size: int64(len(rows))}
		statements = append(statements, &Statement{Counts: []*Count{count}, Keeps: count})
	}
	return statements
}

func TestProtect(t *testing.T) {
	for name, c := range map[string]struct {
		sizes [][]int
		want  []int64
	}{
		"nothing small":          {[][]int{{5, 6}, {0, 7}}, nil},
		"the smallest rectangle": {[][]int{{2, 6, 50}, {7, 8, 60}, {70, 80, 90}}, []int64{2, 6, 7, 8}},
		"none with a 0":          {[][]int{{2, 0, 50}, {7, 8, 60}, {70, 80, 90}}, []int64{2, 50, 7, 60}},
		"small ones suffice":     {[][]int{{2, 3, 50}, {4, 2, 60}, {70, 80, 90}}, []int64{2, 3, 4, 2}},
	} {
		statements := table(c.sizes)
		if err := Protect(t.Context(), statements, nil); err != nil {
			t.Fatal(err)
		}
		var hidden []int64
		for _, s := range statements {
			if s.Hidden {
				hidden = append(hidden, s.Counts[0].Size)
			}
		}
		if !slices.Equal(hidden, c.want) {
			t.Errorf("%s: %d are hidden, want %d", name, hidden, c.want)
		}
	}
}

func TestWorkPastTheLimitEnds(t *testing.T) {
	p := newProblem(t.Context(), table([][]int{{2, 6}, {7, 8}}), nil)
	p.work.left = 3
	p.decide()
	if err := p.work.err(); !errors.Is(err, ErrEntangled) {
		t.Errorf("got %v", err)
	}
}
