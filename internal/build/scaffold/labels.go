package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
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

// personalLabels says what personal values some of a variable's labels seem to be, or "". Stata makes labels of any
// text. Rows says how often a code occurs.
func personalLabels(v *codebook.Variable, labels []item, rows func(code string) int) string {
	const common = 3
	column := &personal.Column{Name: v.Name, Description: v.Label}
	for _, label := range labels {
		for range min(rows(label.Key), common) {
			column.Add([]byte(label.Label), 1)
		}
	}
	return append(personal.JudgeMembers(column), personal.Finding{})[0].Holds
}

// differOnlyInCase reports whether a variable uses codes such as a and A, which are one value in a report.
func differOnlyInCase(v *codebook.Variable) bool {
	labels := map[string]string{}
	for _, a := range filter(v.Answers, func(a codebook.Answer) bool { return !a.Unused }) {
		if other, seen := labels[fold.Key(a.Code)]; seen && other != a.Label {
			return true
		}
		labels[fold.Key(a.Code)] = a.Label
	}
	return false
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

// mayBeCheckbox reports whether the empty cells of a column of one value may all mean no. They may not if the file
// declares some as missing, or has a code of its own for another answer.
func (t *topic) mayBeCheckbox(column *dataset.Column) bool {
	v := t.Report.sheet.variable(column.Name)
	missing := dataset.NewMissing(v.Missing, "")
	isOther := func(a codebook.Answer) bool {
		return !missing.Has(a.Code) && !fold.Equal(a.Code, t.values[0].text) && a.Code != "0"
	}
	return !slices.ContainsFunc(column.Empties, missing.Has) && !slices.ContainsFunc(v.Answers, isOther) &&
		!unticked().MatchString(t.meaning(t.values[0].text))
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

// labelMembers labels the values that the topic's chart names. Of amounts, it tells the user those that have a label.
// It returns the topic, or nil if its labels should not be published.
func (p *proposal) labelMembers(t *topic, column *dataset.Column) *topic {
	if t.Measured {
		for _, v := range filter(t.values, t.isLabelledOtherwise) {
			p.note(
				"%s in %s is labelled %s, and counted as that number; if it is none, add it to missing under [columns]",
				v.text, diag.Quote(t.Column), diag.Quote(t.labels[fold.Key(v.text)]))
		}
	} else if t.Charted {
		t.Members = t.membersOf([]*topic{t})
		t.Coded = t.Coded || t.Ordered && t.Members != nil
	}
	rows := func(code string) int {
		return t.values[slices.IndexFunc(t.values, func(v value) bool { return v.text == code })].rows
	}
	holds, id := personalLabels(p.sheet.variable(t.Column), t.Members, rows), diag.PersonalColumn.Of(t.Column)
	if holds != "" && !fold.Contains(p.Accept, id.String()) {
		return p.omit(column, "its labels seem to be %s; if they may be public, give --accept=%q", holds, id)
	} else if holds != "" { // check sees only the codes, so it has nothing to accept
		p.Accept = filter(p.Accept, func(other string) bool { return !fold.Equal(other, id.String()) })
	}
	return t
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
