package scaffold

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/datalint"
)

// This file tells amounts from codes where only some of a column's numbers have labels.

// leadingCode starts a label such as "98. Don't know" or "[2] No".
var leadingCode = pattern.Lazy(`^[\[(]?-?[0-9]+[.:)\]=]? +`)

// meaning returns a code's label without a repetition of the code, or "".
func (t *topic) meaning(code string) string {
	return leadingCode().ReplaceAllString(t.labels[fold.Key(code)], "")
}

// isLabelledOtherwise reports whether a value has a label that does not say that it is that amount, as "89 or older"
// and "Age 80" do.
func (t *topic) isLabelledOtherwise(v value) bool {
	label := t.labels[fold.Key(v.text)]
	return label != "" && !strings.Contains(t.meaning(v.text), v.text) &&
		!(strings.Contains(label, v.text) && datalint.IsOpenBand(label))
}

var (
	// noAnswerCode is a number such as -1, 88 or 997.
	noAnswerCode  = pattern.Lazy(`^(?:-[0-9]+|9+[0-9]|66+|77+|88+)$`)
	noAnswerLabel = pattern.Lazy(
		`(?i)refus|don.t know|^dk\b|no answer|not (?:asked|applicable|stated)|missing|不知道|拒绝|不适用|無回答|わからない|لا أعرف|رفض`)
)

// withoutLabelledCodes takes out of a column of amounts the codes that the file labels, but does not declare as
// missing: 99 for "Refused", but not 99 for "99 or more".
func (p *proposal) withoutLabelledCodes(t *topic, values []value) []value {
	isBareNegative := func(v value) bool { return v.number.Sign() < 0 && !t.isLabelled(v.text) }
	goesBelowZero := slices.ContainsFunc(values, isBareNegative) // as a scale from -5 to 5 does, whose ends have labels
	return filter(values, func(v value) bool {
		label := t.labels[fold.Key(v.text)]
		looksLikeCode := noAnswerCode().MatchString(v.text) && !(goesBelowZero && v.number.Sign() < 0)
		isCode := t.isLabelledOtherwise(v) && (looksLikeCode || noAnswerLabel().MatchString(t.meaning(v.text)))
		if !isCode || !p.sheet.guessed || fold.Contains(p.Unseen, v.text) {
			return true
		}
		t.Codes, t.Blanks = append(t.Codes, v.text), true
		p.note(
			"%s in %s is labelled %s, so it is left out; if it is an amount, take it out of [columns] in report.toml",
			v.text, diag.Quote(t.Column), diag.Quote(label))
		return false
	})
}
