package metrics

import (
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const sample = `{"format": 1, "report": "r", "version": "1.9", "date": "2026-01-02",
 "dataset": {"file": "d.csv", "sha256": "aa"}, "tables": {"s.csv": {"sha256": "bb"}},
 "facts": {"limit": {"type": "number", "value": "10"}},
 "define": {"big": "x > 1 and y > 1"},
 "groups": {"sector": {"form": "values", "values": "s"}},
 "order": ["all", "parts"],
 "figures": {
  "all": {"measure": "share", "definition": {"expression": "big"}, "uses": ["big"], "cells": [{"key": [], "n": 1, "of": 4, "value": "25.0"}]},
  "parts": {"measure": "split", "definition": {"by": ["sector"], "split": ["big"]}, "uses": ["big", "sector"], "cells": [
   {"key": ["R&D <1>", "yes"], "n": 1, "of": 3, "value": "33.3"}, {"key": ["R&D <1>", "no"], "n": 2, "of": 3, "value": "66.7"},
   {"key": ["新闻", "yes"], "n": 0, "of": 0, "value": null}, {"key": ["新闻", "no"], "n": 0, "of": 0, "value": null}]}}}`

// parseShares is Parse, with every figure taken for a share.
func parseShares(data []byte) (*Metrics, error) {
	m, err := Parse(data)
	if err == nil {
		for _, f := range m.Figures {
			f.Describe(Type{Kind: Percent, Rows: MatchingRows}, func(Cell) *big.Rat { return nil })
		}
	}
	return m, err
}

// edited parses the sample after replacing each old text with a new one.
func edited(t *testing.T, oldNew ...string) *Metrics {
	t.Helper()
	text := strings.NewReplacer(oldNew...).Replace(sample)
	m, err := parseShares([]byte(text))
	if err != nil || len(oldNew) > 0 && text == sample {
		t.Fatalf("editing %q: %v", oldNew, err)
	}
	return m
}

func TestJSON(t *testing.T) {
	m := edited(t)
	data := JSON(m)
	if again, err := parseShares(data); err != nil || !reflect.DeepEqual(again, m) {
		t.Errorf("the metrics change when written and read: %v", err)
	}
	for _, want := range []string{`"R&D <1>"`, `"value": null`, `"n": 0`, `"version": "1.9"`, `"key": []`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("the file lacks %s", want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for old, edit := range map[string]string{
		`"format": 1`: `"format": 4`, `"1.9"`: `"1"`, `["新闻", "no"]`: `["新闻"]`, `"figures": {`: `"figures": {"x": null,`, `"groups": {`: `"groups": {"x": null,`, `}]}}}`: ``,
	} {
		if _, err := Parse([]byte(strings.Replace(sample, old, edit, 1))); err == nil {
			t.Errorf("accepted %s in place of %s", edit, old)
		}
	}
}

func TestVersion(t *testing.T) {
	var versions []Version
	for _, text := range []string{"0.9", "1.0", "1.1", "1.9", "1.10", "2.0", "10.0"} {
		v, err := ParseVersion(text)
		if err != nil || v.Folder() != "v"+text {
			t.Fatalf("%s is %s (%v)", text, v, err)
		}
		if slices.ContainsFunc(versions, func(older Version) bool { return v.Compare(older) <= 0 || older.Compare(v) >= 0 }) || v.Compare(v) != 0 {
			t.Errorf("%s is not newer than %s", v, versions)
		}
		versions = append(versions, v)
	}
	for _, text := range []string{"", "1", "1.", "v1.0", "1.0.0", "1.01", "-1.0", "+1.0", "1.0 ", "１.０", "1.99999999999999999999"} {
		if v, err := ParseVersion(text); err == nil {
			t.Errorf("%q is read as %s", text, v)
		}
	}
}

func TestAddress(t *testing.T) {
	for text, want := range map[string]Address{
		`a`: {"a"}, `a.GPT-Bot.-5`: {"a", "GPT-Bot", "-5"}, `a.新闻.हिंदी`: {"a", "新闻", "हिंदी"}, `a."1.5"."x \"y\" \\"`: {"a", "1.5", `x "y" \`},
	} {
		if got, err := ParseAddress(text); err != nil || !slices.Equal(got, want) || want.String() != text {
			t.Errorf("%s is read as %q (%v), and written as %s", text, []string(got), err, want)
		}
	}
	for _, text := range []string{``, `a.`, `.a`, `a.b c`, `a."b`, `a."\q"`} {
		if got, err := ParseAddress(text); err == nil {
			t.Errorf("%q is read as %s", text, got)
		}
	}
}

func TestFind(t *testing.T) {
	parts := edited(t).Figures["parts"]
	for want, text := range []string{`parts."r&d <1>".YES`, `parts.'R&D <1>'.no`, `parts.新闻.yes`, `parts.新闻.no`} {
		address, _ := ParseAddress(text)
		if got, err := parts.Find(address); got != want || err != nil {
			t.Errorf("%s is cell %d (%v), want %d", text, got, err, want)
		}
	}
	for want, address := range map[string]Address{`such as parts."R&D <1>".yes`: {"parts", "yes"}, `did you mean "yes"?`: {"parts", "新闻", "yse"}} {
		if _, err := parts.Find(address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", address, err, want)
		}
	}
}
