package datalint

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds the texts in report.toml that match nothing, or not all that they should.

// A sought is a text that report.toml looks for in a column, or in a group of columns. A group is judged as a whole,
// since one question of a battery may lack an answer.
type sought struct {
	subject, text string
	pos           diag.Pos
}

// unseenTexts flags a text in an expression or an order that no row has, as in region == "Nroth".
func (c *checker) unseenTexts() {
	occurs, values := map[sought]bool{}, map[sought][]string{}
	for _, m := range c.Used.Mentions {
		table, column := c.mentioned(m)
		if column == nil && (m.Computed == nil || rowexpr.Unbound(m.Computed) != nil) || fold.Key(m.Text) == "" {
			continue
		}
		var texts []string
		s, found := sought{m.Column, m.Text, m.Pos}, true
		if column != nil {
			s.subject = cmp.Or(m.Group, column.Name)
		}
		switch {
		case column != nil && m.Table == "" && dataset.NewMissing(c.missingIn(column), "").Has(m.Text):
			c.problems.Flag(diag.ComparedMissing.Of(column.Name, m.Text), m.Pos,
				`%s is in missing, so such cells are empty; compare with "" instead`, diag.Quote(m.Text))
		case column == nil:
			texts, found = c.findAnswer(m.Computed, m.Text)
		case m.Answer && column.Separator != "":
			texts, found = c.findAnswer(rowexpr.Column(column.Name, m.Pos), m.Text)
		default:
			texts, found = column.Values[1:], c.findCell(table, column, m.Text)
		}
		occurs[s] = occurs[s] || found || fold.Contains(c.Unseen, m.Text) || c.occursElsewhere(m)
		if !occurs[s] {
			values[s] = append(values[s], texts...)
		}
	}
	for s, found := range occurs {
		if !found {
			slices.Sort(values[s])
			c.problems.Flag(diag.UnseenText.Of(s.subject, s.text), s.pos,
				"%s occurs in no row of column %s, whose values are [%s]; correct it, or add it to unseen in [dataset]",
				diag.Quote(s.text), diag.Quote(s.subject), diag.QuoteSome(slices.Compact(values[s])))
		}
	}
}

// occursElsewhere reports whether another dataset has a text in a column of the same name, as a population has the
// members without events.
func (c *checker) occursElsewhere(m rowexpr.Mention) bool {
	return slices.ContainsFunc(c.Others, func(t *dataset.Table) bool {
		return t.Column(m.Column) != nil && fold.Contains(t.Column(m.Column).Values, m.Text)
	})
}

// findCell reports whether a column holds a text, and flags the cells that only look like it.
func (c *checker) findCell(table *dataset.Table, column *dataset.Column, text string) (found bool) {
	for _, code := range c.codesByLikeness(table, column)[Likeness(table, text)] {
		value := column.Values[code]
		found = found || fold.Equal(value, text)
		if !c.named[column].Has(value) {
			c.problems.Flag(diag.LookAlike.Of(column.Name, value), firstPos(table, column, code),
				"%s in column %s looks like %s but does not equal it; name both in a list after in, or correct the cell",
				diag.Quote(value), diag.Quote(column.Name), diag.Quote(text))
		}
	}
	return found
}

// findAnswer lists the answers that an expression has, and reports whether a text is among them. An expression that
// cannot be evaluated is reported elsewhere, and is taken to have the text.
func (c *checker) findAnswer(e *rowexpr.Expr, text string) (answers []string, found bool) {
	texts, err := c.Evaluator.Texts(e)
	seen := fold.Set{}
	for code := range texts.Values {
		maps.Insert(seen, texts.Answers(uint32(code)))
	}
	return seen.Texts(), err != nil || seen.Has(text)
}

// alikeAnswers flags two spellings of one answer in a column that has several in a cell.
func (c *checker) alikeAnswers() {
	var names []string
	for _, use := range c.Used.Columns {
		names = append(names, use.Name)
	}
	for _, column := range c.columns(names) {
		if column.Separator == "" {
			continue
		}
		texts, _ := c.Evaluator.Texts(rowexpr.Column(column.Name, diag.Pos{}))
		first, judged := map[string]string{}, map[string]bool{}
		for code := range texts.Values {
			for key, spelling := range texts.Answers(uint32(code)) {
				if judged[key] {
					continue
				}
				likeness := Likeness(c.Table, spelling)
				other := first[likeness]
				named := filter([]string{other, spelling}, c.named[column].Has)
				if other != "" && len(named) < 2 && (len(named) > 0 || !c.staysGathered(column, spelling)) {
					c.problems.Flag(diag.LookAlike.Of(column.Name, spelling), firstPos(c.Table, column, code),
						"%s and %s look alike but are separate answers in column %s; correct the cells, or ask for both",
						diag.Quote(other), diag.Quote(spelling), diag.Quote(column.Name))
				}
				judged[key], first[likeness] = true, cmp.Or(first[likeness], spelling)
			}
		}
	}
}
