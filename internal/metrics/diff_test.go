package metrics

import (
	"fmt"
	"strings"
	"testing"
)

func list(changes []Change) string {
	var texts []string
	for _, c := range changes {
		texts = append(texts, fmt.Sprint(c.Status, " ", c.Subject, " ", c.Name))
	}
	return strings.Join(texts, "; ")
}

func TestCompare(t *testing.T) {
	for _, c := range []struct{ old, edit, want string }{
		{`"1.9"`, `"1.10"`, ""},
		{`1 and y`, `1\n  and y`, ""},
		{`R&D`, `r&d`, ""},
		{`"25.0"`, `"25.1"`, "changed cell all"},
		{`"n": 1, "of": 4`, `"n": 2, "of": 8`, "changed cell all"},
		{`"25.0"`, `"25.0", "low": "1", "high": "2"`, "added interval all"},
		{`"66.7"`, `null`, `changed cell parts."R&D <1>".no`},
		{`新闻`, `新聞`, "removed cell parts.新闻.yes; removed cell parts.新闻.no; added cell parts.新聞.yes; added cell parts.新聞.no"},
		{`"expression": "big"`, `"expression": "big", "among": "z > 0"`, "changed figure all"},
		{`"expression": "big"`, `"expression": "big", "blanks": "no"`, "changed figure all"},
		{`"share"`, `"count"`, "changed figure all"},
		{`["all", "parts"]`, `["parts"]`, "removed figure all; removed cell all"},
		{`"10"`, `"11"`, "changed fact facts.limit"},
		{`x > 1`, `x >= 1`, "changed definition big"},
		{`"values": "s"`, `"values": "t"`, "changed group sector"},
		{`"aa"`, `"cc"`, "changed data d.csv"},
		{`"bb"`, `"cc"`, "changed data s.csv"},
	} {
		if got := list(Compare(edited(t), edited(t, c.old, c.edit)).Changes); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.old, c.edit, got, c.want)
		}
	}
	change := Compare(edited(t), edited(t, `"n": 1, "of": 4, "value": "25.0"`, `"n": 2, "of": 4, "value": "50.0"`)).Changes[0]
	if change.Old != "25.0 (1/4)" || change.New != "50.0 (2/4)" || *change.OldCell.N != 1 || *change.NewCell.N != 2 {
		t.Errorf("got %+v", change)
	}
}

// Each pair of definitions differs in meaning, though the items of a list, or the
// words of a text, are the same when they are run together.
func TestCompareSeesStructure(t *testing.T) {
	for _, c := range []struct{ place, old, edit, want string }{
		{`"values": "s"`, `"values": "s", "order": ["a, b", "c"]`, `"values": "s", "order": ["a", "b, c"]`, "changed group sector"},
		{`x > 1`, `x == 'a b'`, `x == 'a  b'`, "changed definition big"},
		{`x > 1`, `x == 'a  b'`, `x  ==\n'a  b'`, ""},
	} {
		if got := list(Compare(edited(t, c.place, c.old), edited(t, c.place, c.edit)).Changes); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.old, c.edit, got, c.want)
		}
	}
}

func TestCover(t *testing.T) {
	const whole, part, fact, definition, data = "changed cell all", `changed cell parts."R&D <1>".no`, "changed fact facts.limit", "changed definition big", "changed data d.csv"
	old := edited(t)
	diff := Compare(old, edited(t, `"25.0"`, `"50.0"`, `"66.7"`, `"1.0"`, `"10"`, `"11"`, `x > 1`, `x > 2`, `"aa"`, `"cc"`, `"define": {`, `"define": {"extra": "True", `))
	for _, c := range []struct {
		errata         []Erratum
		missing, shown []string
	}{
		{nil, []string{whole, part, fact, definition, data}, nil},
		{[]Erratum{{Data: true}}, []string{whole, part, fact, definition}, []string{data}},
		{[]Erratum{{Covers: []string{"*"}}}, []string{data}, []string{whole, part, fact, definition}},
		// Naming a definition does not excuse the cells that it changed.
		{[]Erratum{{Covers: []string{"big", "facts.limit"}}}, []string{whole, part, data}, []string{fact, definition}},
		{[]Erratum{{Covers: []string{"ALL"}}}, []string{part, fact, definition, data}, []string{whole, definition}},
		{[]Erratum{{Covers: []string{"all"}}, {Covers: []string{"parts"}}}, []string{fact, data}, []string{whole, part, definition}},
		{[]Erratum{{Covers: []string{"all", `parts."r&d <1>"`}}}, []string{fact, definition, data}, []string{whole, part, definition}},
		{[]Erratum{{Covers: []string{"all", `parts."R&D <1>"`, "parts.新闻"}}}, []string{fact, data}, []string{whole, part, definition}},
		{[]Erratum{{Covers: []string{`parts."R&D <1>".yes`, "part", `"d.csv"`}}}, []string{whole, part, fact, definition, data}, nil},
	} {
		coverage := Cover(old, c.errata...)
		if got, want := list(coverage.Missing(diff)), strings.Join(c.missing, "; "); got != want {
			t.Errorf("%v: missing %q, want %q", c.errata, got, want)
		}
		if got, want := list(coverage.Shown(diff)), strings.Join(c.shown, "; "); got != want {
			t.Errorf("%v: shown %q, want %q", c.errata, got, want)
		}
	}
}

func TestCoverableCoversEveryRemoval(t *testing.T) {
	old := edited(t)
	diff := Compare(old, &Metrics{Dataset: old.Dataset, Tables: old.Tables})
	var erratum Erratum
	for _, address := range old.Coverable() {
		erratum.Covers = append(erratum.Covers, address.String())
	}
	if missing := Cover(old, erratum).Missing(diff); len(missing) > 0 || len(erratum.Covers) != 12 || len(diff.Changes) != 10 {
		t.Errorf("%q leaves %q of %q", erratum.Covers, list(missing), list(diff.Changes))
	}
}
