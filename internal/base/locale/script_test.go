package locale

import "testing"

func TestScriptsWithoutSpaces(t *testing.T) {
	for _, c := range []struct {
		characters          string
		hanOrKana, unspaced bool
	}{
		{"語のカ", true, true},
		{"ก", false, true},
		{"a한ع1。", false, false},
	} {
		for _, r := range c.characters {
			if IsHanOrKana(r) != c.hanOrKana || InUnspacedScript(r) != c.unspaced {
				t.Errorf("%c: got %v and %v", r, IsHanOrKana(r), InUnspacedScript(r))
			}
		}
	}
}
