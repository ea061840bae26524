package publish

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/spec"
)

// A redactor takes private data out of report.toml. The keys accept and unseen quote cells and lines of the CSV files.
// Unless those files are all public, the two keys keep only what the rest of report.toml names anyway.
type redactor struct {
	allPublic bool
	named     fold.Set // each key and value of the rest, and each name and literal in its expressions
	rest      string   // report.toml without the data in the two keys, folded
}

func newRedactor(spec *spec.Spec, text []byte) redactor {
	if !spec.Withholds() {
		return redactor{allPublic: true}
	}
	named := fold.NewSet(spec.Report)
	rest := tomlfile.Rewrite(text, func(keys []string, value string) string {
		if !isAccept(keys) && !isUnseen(keys) {
			for _, name := range slices.Concat(keys, []string{value}, termsOf(value)) {
				named.Add(name)
			}
		}
		return redactor{}.rewrite(keys, value)
	})
	return redactor{named: named, rest: fold.Case(string(rest))}
}

// termsOf lists the names and literals in a value that is an expression. A single word is taken whole, although
// 2026-02-26, Li-Wei and rows.csv would parse.
func termsOf(value string) (terms []string) {
	if !strings.ContainsAny(value, ` "'([=<>`) {
		return nil
	}
	root, err := expr.Parse(value)
	if err != nil {
		return nil
	}
	for node := range root.All() {
		switch owner, name := node.Qualified(); {
		case node.Kind == expr.Text:
			terms = append(terms, node.Word)
		case owner != "":
			terms = append(terms, owner+"."+name)
		case node.Kind == expr.Name, node.Kind == expr.Number, node.Kind == expr.Unary && node.Word == "-":
			terms = append(terms, node.String())
		}
	}
	return terms
}

// isPrivate reports whether a text must go. A text that the rest spells only with escapes goes too: releases exist
// that lack such a text, and a working copy is compared with its release in the redacted form.
func (r redactor) isPrivate(text string) bool {
	isNamed := r.named.Has(text) && strings.Contains(r.rest, fold.Key(text))
	return !r.allPublic && fold.Key(text) != "" && text != diag.Any && !isNamed
}

func (r redactor) rewrite(keys []string, value string) string {
	switch {
	case isAccept(keys):
		parts := strings.Split(value, ":")
		if at := slices.IndexFunc(parts[1:], r.isPrivate); at >= 0 {
			return strings.Join(parts[:1+at], ":")
		}
	case isUnseen(keys) && r.isPrivate(value):
		return ""
	}
	return value
}

func isAccept(keys []string) bool { return slices.Equal(keys, []string{"accept"}) }

func isUnseen(keys []string) bool {
	isFurther := len(keys) == 3 && keys[0] == "datasets" && keys[2] == "unseen"
	return isFurther || slices.Equal(keys, []string{"dataset", "unseen"})
}
