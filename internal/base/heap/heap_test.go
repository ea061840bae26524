package heap

import "testing"

func TestPercentFor(t *testing.T) {
	for mebibytes, want := range map[uint64][2]int{0: {500, 500}, 8: {200, 200}, 16: {100, 50}, 1 << 20: {100, 20}} {
		if got := [2]int{Usual.percentFor(mebibytes << 20), Columns.percentFor(mebibytes << 20)}; got != want {
			t.Errorf("%d MiB: got %d, want %d", mebibytes, got, want)
		}
	}
}
