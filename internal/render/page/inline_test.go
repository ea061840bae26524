package page

import "testing"

func TestCommentsLeaveTheBuiltinStyle(t *testing.T) {
	const sheet = "/* Two\n   lines. */\na { top: 0; } /* why */\n@media print {\n  /* More. */\n  b { top: 1px; }\n}\n"
	if got, want := withoutComments(sheet), "a { top: 0; }\n@media print {\n  b { top: 1px; }\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
