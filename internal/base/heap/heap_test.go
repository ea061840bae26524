package heap

import "testing"

func TestPercentFor(t *testing.T) {
	for mebibytes, want := range map[uint64]int{0: 500, 4: 500, 8: 200, 12: 100, 24: 0} {
		if got := percentFor(mebibytes << 20); got != want {
			t.Errorf("%d MiB: got %d, want %d", mebibytes, got, want)
		}
	}
}
