package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/publish/personal"
)

// This file gives topics the questions and labels that a codebook has.

// takeCodebook keeps a codebook, which may be nil, and returns how it says that the columns are read.
func (s *sheet) takeCodebook(book *codebook.Codebook) metrics.Readings {
	if book == nil {
		return nil
	}
	readings := metrics.Readings{}
	s.variables, s.design = map[string]*codebook.Variable{}, book.Survey
	for _, v := range book.Variables {
		s.variables[v.Name] = v
		if v.Missing != nil {
			readings[v.Name] = metrics.Reading{Missing: v.Missing}
		}
	}
	return readings
}

// variable returns what the codebook says of a column, which may be nothing.
func (s *sheet) variable(name string) *codebook.Variable {
	return cmp.Or(s.variables[name], &codebook.Variable{Name: name})
}

// questions returns the label of each column that has one.
func (s *sheet) questions() map[string]string {
	questions := map[string]string{}
	for name, v := range s.variables {
		questions[name] = v.Label
	}
	return questions
}

// personalLabels says what personal values a variable's labels seem to be, or "". Stata makes labels of any text.
func personalLabels(v *codebook.Variable) string {
	column := &personal.Column{Name: v.Name, Description: v.Label}
	for _, answer := range v.Answers {
		column.Add([]byte(answer.Label), 1)
	}
	return append(personal.JudgeMembers(column), personal.Finding{})[0].Holds
}

// labelsOf returns the labels of a column's codes, by fold.Key.
func (s *sheet) labelsOf(name string) map[string]string {
	labels := map[string]string{}
	for _, answer := range s.variable(name).Answers {
		labels[fold.Key(answer.Code)] = answer.Label
	}
	return labels
}

func (t *topic) isLabelled(code string) bool { return t.labels[fold.Key(code)] != "" }

// isLabelledAsItself reports whether a number's label repeats it, as "89 or older" does.
func (t *topic) isLabelledAsItself(code string) bool {
	return strings.Contains(t.labels[fold.Key(code)], strings.TrimPrefix(code, "-"))
}

// mostAreLabelled reports whether a column's values are codes, and not amounts of which a few have a label.
func (t *topic) mostAreLabelled(values []value) bool {
	return 2*len(filter(values, func(v value) bool { return t.isLabelled(v.text) })) > len(values)
}

// chartCodes shows labelled codes in their own order or, if they are many, the commonest.
func (t *topic) chartCodes(values []value) {
	if len(values) > maxBars {
		t.chartTexts(countRows(values), true, t.Report.MinCount())
	} else {
		t.Charted, t.Ordered, t.Coded, t.Example = true, true, true, values[0].text
	}
}

// noAnswerCode is a number such as -1, 88 or 997.
var noAnswerCode = pattern.Lazy(`^(?:-[0-9]+|9+[0-9]|66+|77+|88+)$`)

// withoutLabelledCodes takes out of a column of amounts the codes that the file labels, but does not declare as
// missing: 99 for "Refused", but not 99 for "99 or more".
func (p *proposal) withoutLabelledCodes(t *topic, values []value) []value {
	isBareNegative := func(v value) bool { return v.number.Sign() < 0 && !t.isLabelled(v.text) }
	goesBelowZero := slices.ContainsFunc(values, isBareNegative) // as a scale from -5 to 5 does, whose ends have labels
	return filter(values, func(v value) bool {
		label := t.labels[fold.Key(v.text)]
		if label == "" || !p.sheet.guessed || fold.Contains(p.Unseen, v.text) || !noAnswerCode().MatchString(v.text) ||
			t.isLabelledAsItself(v.text) || goesBelowZero && v.number.Sign() < 0 {
			return true
		}
		t.Codes, t.Blanks = append(t.Codes, v.text), true
		p.note(
			"%s in %s is labelled %s, so it is left out; if it is an amount, take it out of [columns] in report.toml",
			v.text, diag.Quote(t.Column), diag.Quote(label))
		return false
	})
}

// labelMembers labels the values that the topic's chart names. Of amounts, it tells the user those that have a label.
func (p *proposal) labelMembers(t *topic) {
	if t.Measured {
		saysOtherwise := func(v value) bool { return t.isLabelled(v.text) && !t.isLabelledAsItself(v.text) }
		for _, v := range filter(t.values, saysOtherwise) {
			p.note(
				"%s in %s is labelled %s, and counted as that number; if it is none, add it to missing under [columns]",
				v.text, diag.Quote(t.Column), diag.Quote(t.labels[fold.Key(v.text)]))
		}
	} else if t.Charted {
		t.Members = t.membersOf([]*topic{t})
		t.Coded = t.Coded || t.Ordered && t.Members != nil
	}
}

// membersOf labels the values of some columns that label alike, in the order of the codes. A rare value gets no label
// where it gets no member, since a label may be somebody's own words.
func (t *topic) membersOf(columns []*topic) []item {
	named, isPartial := codebook.Variable{}, false
	for _, column := range columns {
		for _, v := range column.values {
			label := column.labels[fold.Key(v.text)]
			isPartial = isPartial || label == ""
			if label != "" && v.rows >= max(t.MinRows, t.Report.MinCount()) {
				named.Answers = append(named.Answers, codebook.Answer{Code: v.text, Label: label})
			}
		}
	}
	named.Sort()
	return itemsOf(named.Answers, isPartial)
}

// itemsOf puts the code before a label that recurs, and before all if they stand among bare codes.
func itemsOf(answers []codebook.Answer, amongCodes bool) (items []item) {
	uses := map[string]int{}
	for _, a := range answers {
		uses[fold.Key(a.Label)]++
	}
	for _, a := range answers {
		if (amongCodes || uses[fold.Key(a.Label)] > 1) && !strings.HasPrefix(a.Label, a.Code) {
			a.Label = a.Code + ": " + a.Label
		}
		items = append(items, item{a.Code, a.Label})
	}
	return items
}

// labelIn returns the label of a key, or else the key.
func labelIn(items []item, key string) string {
	if at := slices.IndexFunc(items, func(i item) bool { return fold.Equal(i.Key, key) }); at >= 0 {
		return items[at].Label
	}
	return key
}

// ExampleLabel is how readers see the value that the prose quotes.
func (t *topic) ExampleLabel() string { return labelIn(t.Members, t.Example) }

// FirstItem names the first column of a battery, in Markdown.
func (t *topic) FirstItem() string {
	if t.Report.sheet.variable(t.Column).Label == "" {
		return markdownText(t.Column)
	}
	return "“" + markdownText(labelIn(t.Battery.Items, t.Column)) + "”"
}
