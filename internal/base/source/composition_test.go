package source

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestNamesAreFoundInAnyComposition(t *testing.T) {
	disk := fstest.MapFS{}
	for _, name := range []string{"\u00e9/a", "e\u0301t\u00e9", "\u30c6\u3099/\u00fc", "\u00f1", "n\u0303", "plain"} {
		disk[name] = &fstest.MapFile{Data: []byte(name)}
	}
	for asked, want := range map[string]string{
		"e\u0301/a": "\u00e9/a", "\u00e9te\u0301": "e\u0301t\u00e9", "\u30c7/u\u0308": "\u30c6\u3099/\u00fc",
		"\u00f1": "\u00f1", "n\u0303": "n\u0303", "plain": "plain",
		"e/a": "", "\u00e8/a": "", "\u00c9/a": "", "../\u00e9/a": "", "x/../\u00e9/a": "",
	} {
		got, err := fs.ReadFile(InAnyComposition(disk), asked)
		if string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%+q gave %+q, %v", asked, got, err)
		}
	}
}
