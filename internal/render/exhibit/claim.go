package exhibit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file shows a claim as a list of the comparisons that were made. Their sides are in claim_operand.go.

// A Claim is what the entry of a claim has that no other has.
type Claim struct {
	Sentences []rich.Text // the author's, which cite it
	Check     *Check      // nil if the figures were read from a release, and not computed
}

// A Check is a comparison with its values, or says how many of its parts must hold.
type Check struct {
	Text, Note rich.Text // Note may be empty
	Parts      []Check
}

// mostCases is how many further members a comparison names.
const mostCases = 20

func (p phraser) claimEntries() (entries []Entry) {
	p.onFigures = true
	for _, name := range slices.Sorted(maps.Keys(p.Metrics.Claims)) {
		expression := p.Metrics.Claims[name].Expression
		e := p.settingsEntry(numbers.ClaimID(name), name, "claim.title", metrics.OneLine(expression))
		e.Claim = &Claim{Sentences: p.Citing[name]}
		if check, isJudged := p.Checks[name]; isJudged {
			e.Claim.Check, e.Note = new(p.check(check)), rich.Sentences(p.marksIn(check, nil)...)
		}
		entries = append(entries, e)
	}
	return entries
}

var formKeys = map[calc.Form]string{
	calc.AllOf: "claim.all_of", calc.OneOf: "claim.one_of", calc.Every: "claim.every", calc.Some: "claim.some",
}

func (p phraser) check(c calc.Check) Check {
	var shown Check
	if c.Form == calc.Comparison {
		shown = p.comparison(c)
	} else {
		shown.Text = p.Say(formKeys[c.Form], "Count", p.count(int64(c.Cases)))
	}
	for _, part := range c.Parts {
		shown.Parts = append(shown.Parts, p.check(part))
	}
	switch {
	case c.Holds == nil:
		shown.Note = p.Say("claim.unknown")
	case !*c.Holds:
		shown.Note = rich.Sentences(p.Say("claim.fails"), shown.Note)
	case len(shown.Parts) == 1 && (c.Form == calc.AllOf || c.Form == calc.OneOf): // every case meets the same one
		return shown.Parts[0]
	}
	return shown
}

var relations = map[string]string{"==": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}

// comparison writes "A: 15.2% > B: 12.0%", with B on a line of its own if it has a label.
func (p phraser) comparison(c calc.Check) Check {
	left, right, note := p.sides(c.Sides[0], c.Sides[1])
	if c.IsTrivial() && c.Holds != nil && *c.Holds {
		return Check{Text: p.Say("claim.itself", "A", left.text())}
	}
	between := rich.Plain(" ")
	if !right.label.IsZero() {
		between = rich.Text{HTML: "<br>", Marked: " "}
	}
	relation := rich.Plain(relations[c.Operator] + "\u00a0")
	note = rich.Sentences(note, p.otherCases(c))
	return Check{Text: rich.Join(left.text(), between, relation, right.text()), Note: note}
}

// otherCases names the members for which a comparison holds as well.
func (p phraser) otherCases(c calc.Check) rich.Text {
	if c.Others == nil {
		return rich.Text{}
	}
	var names []rich.Text
	for _, other := range c.Others[:min(len(c.Others), mostCases)] {
		names = append(names, p.caseName(other))
	}
	list := p.List(names...)
	if more := len(c.Others) - mostCases; more > 0 {
		list = locale.Spaced(list, p.Say("claim.more", "Count", p.count(int64(more))))
	}
	if c.Operator == "==" || !c.IsClosest {
		return p.Say("claim.also", "Members", list)
	}
	return rich.Sentences(p.Say("claim.closest"), p.Say("claim.also", "Members", list))
}

func (p phraser) caseName(c calc.Case) rich.Text {
	var members []rich.Text
	for i, group := range c.Groups {
		members = append(members, p.dimension(group, nil).brief(c.Keys[i]))
	}
	return rich.JoinWith(rich.Dot, members...)
}

// marksIn adds to some notes those that explain the marks, such as †, of a check's values.
func (p phraser) marksIn(c calc.Check, notes []rich.Text) []rich.Text {
	for _, o := range c.Sides { // each has the marks of its parts
		f := cmp.Or(p.originOf(o), workedOut())
		for _, note := range p.footnotes(f.Figure, marked(o.Cell)) {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	for _, part := range c.Parts {
		notes = p.marksIn(part, notes)
	}
	return notes
}
