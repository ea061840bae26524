package gettext

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

const header = "msgid \"\"\nmsgstr \"\"\n\"Language: fr\\n\"\n\n"

const wrapped = header + `# A translator's own comment.
#. A note.
#: en.md:3
#, no-wrap, fuzzy
#| msgctxt "older"
#| msgid ""
#| "It "
#| "fell."
msgctxt "a"
msgid ""
"It "
"rose."
msgstr "Il a \"mont\303\251\".\n"

#, fuzzy
#~| msgid "Older"
#~ msgid "Old"
#~ msgstr "Vieux"
msgid "Bare"
msgstr"Nu"
`

func TestParse(t *testing.T) {
	file, err := Parse("f.po", []byte(wrapped))
	want := &File{Header: []Field{{"Language", "fr", 3}}, Entries: []Entry{
		{14, []string{"A note."}, "en.md:3", true, "It fell.", "a", "It rose.", "Il a \"monté\".\n"},
		{Line: 23, Source: "Bare", Translation: "Nu"},
	}}
	if err != nil || !reflect.DeepEqual(file, want) {
		t.Errorf("got %+v, %v", file, err)
	}
}

var malformed = map[string]string{
	"":                                  "1: this is no gettext file",
	"title,text\n":                      "1: this line is no part",
	"msgid \"a\"\nmsgstr \"b\"\n":       "1: this is no gettext file",
	header + "msgid \"a\"\n":            "5: the entry has no msgstr",
	header + "msgid \"a\"\nmsgstr \"b":  "6: the text is not in quotes",
	header + "msgid \"a\"\nmsgstr “b”":  "6: this line is no part",
	header + `msgid "a "b" c"`:          "5: the text is not in quotes",
	header + `msgid "a\qb"`:             "5: the text is not in quotes",
	header + `msgid "a\037"`:            "5: an escape in the text",
	header + `msgid "a\xff"`:            "5: an escape in the text",
	header + "msgid \"a\"\nmsgid \"b\"": "6: msgid is out of place",
	header + "msgstr \"a\"\n":           "5: msgstr is out of place",
	header + "<<<<<<< HEAD\n":           "5: this line is no part",

	header + "msgid \"a\"\nmsgid_plural \"b\"":                        "6: Imprint gives each plural form",
	header + "msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\"":   "7: the entry repeats that of line 5",
	header + "msgid \"a\"\nmsgstr \"b\"\n# \"c\"\n\"d\"\nmsgid \"e\"": "8: this line is no part",
}

func TestMistakesHaveTheirLine(t *testing.T) {
	for text, want := range malformed {
		if _, err := Parse("f.po", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "f.po:"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// A file is refused with one of its lines, or else is written and read again as the same entries.
func FuzzParse(f *testing.F) {
	f.Add(wrapped)
	for text := range malformed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		text, err := source.Decode("f.po", []byte(stored))
		if err != nil {
			return
		}
		file, err := Parse("f.po", text)
		if err != nil {
			if p, _ := errors.AsType[diag.Problem](err); p.Line < 1 || p.Line > source.LineAt(text, len(text)) {
				t.Fatalf("no line of the file: %v", err)
			}
			return
		}
		again, err := Parse("f.po", file.Bytes())
		alike := func(a, b Entry) bool {
			return a.Context == b.Context && a.Source == b.Source && a.Translation == b.Translation &&
				a.Fuzzy == b.Fuzzy && a.Previous == b.Previous
		}
		if err != nil || !slices.EqualFunc(file.Entries, again.Entries, alike) {
			t.Fatalf("%v, from\n%s", err, file.Bytes())
		}
	})
}
