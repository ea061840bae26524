package tomlfile

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func TestMistakesAreSaidInPlainWords(t *testing.T) {
	for text, want := range map[string]string{
		`title = Hello world`:            `2: not valid TOML: a text needs quotes; write the line as: title = "Hello world"`,
		`f = { split = ages, by = "x" }`: `write the line as: f = { split = "ages", by = "x" }`,
		`f = { share = x == "yes" }`:     `write the line as: f = { share = 'x == "yes"' }`,
		`f = { share = "x == "yes"" }`:   `write the line as: f = { share = 'x == "yes"' }`,
		`title = 'It's new'`:             `write the line as: title = "It's new"`,
		`f = { split = "a" by = "b" }`:   `a comma is missing; write the line as: f = { split = "a", by = "b" }`,
		`f = { split = "a, by = "b" }`:   `a quote is never closed; write the line as: f = { split = "a", by = "b" }`,
		`order = ["a" "b"]`:              `write the line as: order = ["a", "b"]`,
		"order = [\n\"a\"\n\"b\"\n]":     `3: not valid TOML: a comma is missing`,
		`title = "Open`:                  `write the line as: title = "Open"`,
		`title: "A"`:                     `write the line as: title = "A"`,
		`interval = True`:                `write the line as: interval = true`,
		`file = "C:\data\x.csv"`:         `write the line as: file = 'C:\data\x.csv'`,
		`m = { Strongly agree = "A" }`:   `write the line as: m = { "Strongly agree" = "A" }`,
		`m = { 是 = "A" }`:                `write the line as: m = { "是" = "A" }`,
		`title = “A”`:                    `curly quotes; write the line as: title = "A"`,
		`[figures`:                       `write the line as: [figures]`,
		`per = 1,5`:                      `write the line as: per = 1.5`,
		`f = { count = 'True' }}`:        `a bracket closes nothing`,
		`first = 2`:                      `2: not valid TOML: "first" is already on line 1`,
		"[figures]\na = 1\n[figures]":    `4: not valid TOML: "figures" is already on line 2`,
		`f = { by = "a", by = "b" }`:     `"by" is already on line 2`,
		"[g]\nf.a = 1\nf.b = nothing":    `4: not valid TOML: a text needs quotes`,
		"f = { by = 1 }\nf = { by = 2 }": `"f" is already on line 2`,
		`title =`:                        `a key has no value`,
		`date = 31/12/2026`:              `this is no number or date`,
		`<<<<<<< HEAD`:                   `a merge has left two versions`,
		`?!`:                             `the line cannot be read from "?!" on`,
	} {
		var problems diag.List
		if Parse("f", []byte("first = 1\n"+text+"\nlast = 1\n"), &problems) != nil || !strings.Contains(problems.String(), want) {
			t.Errorf("%s\n got %s want %s", text, &problems, want)
		}
	}
}
