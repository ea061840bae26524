package heap

import "testing"

func TestPercentFor(t *testing.T) {
	for mebibytes, want := range map[uint64]int{0: 900, 4: 900, 10: 300, 20: 100, 40: 0} {
		if got := percentFor(mebibytes << 20); got != want {
			t.Errorf("%d MiB: got %d, want %d", mebibytes, got, want)
		}
	}
}
