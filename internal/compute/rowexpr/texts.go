package rowexpr

import (
	"iter"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/dataset"
)

// Texts are the values of an expression as text, from which the keys of members are made.
type Texts struct {
	Vector[string]          // as they are spelled; "" is unknown
	Keys           []string // the same, folded
	Separator      string   // between several answers in one cell, or ""

	column *dataset.Column // nil unless they are a column's
}

// Texts evaluates any expression but a condition. A number is written in full, and a date as in ISO 8601.
func (ev *Evaluator) Texts(e *Expr) (Texts, error) {
	e = e.plain()
	if e.op != opColumn {
		return remember(ev.texts, e, func(e *Expr) (Texts, error) {
			spelled, err := ev.spell(e)
			return Texts{Vector: spelled, Keys: Apply(spelled, fold.Key).Values}, err
		})
	}
	return remember(ev.columnTexts, ev.table.Column(e.name), func(column *dataset.Column) (Texts, error) {
		spelled := Vector[string]{column.Values, &column.Codes}
		return Texts{spelled, Apply(spelled, column.Key).Values, column.Separator, column}, nil
	})
}

// spell writes a number, a date, a choice or a constant as texts.
func (ev *Evaluator) spell(e *Expr) (Vector[string], error) {
	switch {
	case e.typ == Number || e.typ == Date:
		numbers, err := ev.Numbers(e)
		return Apply(numbers, func(n decimal.Number) string {
			if !n.Known() {
				return ""
			} else if e.typ == Date {
				return dayOf(n).String()
			}
			return n.String()
		}), err
	case e.op == opChoice:
		return choose(ev, e, func(branch *Expr) (Vector[string], error) {
			t, err := ev.Texts(branch)
			return t.Vector, err
		})
	}
	return Vector[string]{Values: []string{fold.Trim(e.text)}}, nil
}

// keys evaluates a textual expression as folded text.
func (ev *Evaluator) keys(e *Expr) (Vector[string], error) {
	t, err := ev.Texts(e)
	return Vector[string]{t.Keys, t.Codes}, err
}

// Answers yields the key and the spelling of each different answer in a value. Without
// a separator a value is one answer, unless it is unknown.
func (t Texts) Answers(code uint32) iter.Seq2[string, string] {
	return func(yield func(key, spelling string) bool) {
		if t.Separator == "" {
			if t.Keys[code] != "" {
				yield(t.Keys[code], t.Values[code])
			}
			return
		}
		seen := map[string]bool{"": true}
		for _, answer := range t.column.Answers(t.Values[code]) {
			key := t.column.Key(answer)
			if !seen[key] && !yield(key, fold.Trim(answer)) {
				return
			}
			seen[key] = true
		}
	}
}

// hasAnswer evaluates "Bus" in travel.
func (ev *Evaluator) hasAnswer(e *Expr) (Truth, error) {
	t, err := ev.Texts(e.args[0])
	if err != nil {
		return Truth{}, err
	}
	if t.Separator == "" {
		return Truth{}, diag.At(e.pos,
			`in needs a list, or a column with several answers in a cell; write %s == %q or, if it has such cells, set %q = { separator = ";" } under [columns]`,
			Spell(e.args[0].ColumnName()), e.text, e.args[0].ColumnName())
	}
	wanted, verdicts := fold.Key(e.text), make([]verdict, len(t.Values))
	for code, key := range t.Keys {
		if key == "" || wanted == "" {
			verdicts[code] = isUnknown
		}
		for answer := range t.Answers(uint32(code)) {
			if answer == wanted {
				verdicts[code] = isTrue
			}
		}
	}
	return ev.truth(Vector[verdict]{verdicts, t.Codes}), nil
}

// Filled returns the rows in which some texts are not unknown.
func (ev *Evaluator) Filled(t Texts) Set {
	return ev.truth(Apply(t.Vector, func(text string) verdict { return verdictOf(text != "") })).True
}
