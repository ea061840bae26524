package page

import "testing"

func TestCommentsAndSpacesLeaveTheBuiltinTheme(t *testing.T) {
	const sheet = "/* Two\n   lines. */\na,\ni :is(b) { top: 0; } /* why */\n@media print {\n  /* More. */\n  b { top: 1px; }\n}\n"
	if got, want := bareSheet(sheet), "a,i :is(b){top:0}\n@media print{\nb{top:1px}\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	const script = "// Why.\n/* global a */\n/**\n * @param {A} a\n */\n{\n  f(/** @type {A} */ (a), \"https://b/*\", /\\/\\*/); // why\n}\n"
	if got, want := bareScript(script), "{\nf((a), \"https://b/*\", /\\/\\*/);\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARuleStaysIfItMayMatch(t *testing.T) {
	classes := classesIn(`<p class="a b-c">no</p><i class=bare>`, wordsInStrings(`e.classList.add("added")`))
	for selectors, want := range map[string]bool{
		"p": true, ".a .b-c": true, ".added,.no": true, ".no,.bare": true, ".a:not(.no)": true, ":is(.no,.a)>i": true, `a[href$=".no"]`: true, ":not(.no,.b):has(.a)": true,
		".no": false, ".b": false, ".a.no": false, ".a :is(.no,.b)": false, "p:has(.no),.b": false, ":is(.a,i):not(i) .no": false,
	} {
		if got := mayMatch(selectors, classes); got != want {
			t.Errorf("%s: %v", selectors, got)
		}
	}
}
