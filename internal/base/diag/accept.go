package diag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
)

// An ID names one finding, such as total-row:World. It holds no line, so it
// outlasts edits to the file.
type ID struct {
	Check   *Check
	subject string // each part after a NUL
}

// Of returns the id of the finding about a subject, such as a column and a cell.
func (c *Check) Of(subject ...string) ID {
	id := ID{Check: c}
	for _, part := range subject {
		id.subject += "\x00" + clip(strings.Join(strings.Fields(strings.ToValidUTF8(part, "")), " "))
	}
	return id
}

func (id ID) String() string { return id.Check.Name + strings.ReplaceAll(id.subject, "\x00", ":") }

// At returns the finding as a problem.
func (id ID) At(pos Pos, format string, args ...any) Problem {
	return Problem{Pos: pos, Message: fmt.Sprintf(format, args...), Level: id.Check.Level, ID: id}
}

func (id ID) has(trait Trait) bool { return id.Check != nil && id.Check.Traits&trait != 0 }

// CheckAcceptable returns an error if an id names no check, or a check whose findings cannot be accepted.
func CheckAcceptable(id string) error {
	name, _, _ := strings.Cut(fold.Key(id), ":")
	var names []string
	for _, c := range Checks {
		switch {
		case c.Name != name:
			names = append(names, c.Name)
		case c.Traits&Acceptable == 0:
			return fmt.Errorf("%s cannot be accepted; remove it here, and do as the warning says", name)
		default:
			return nil
		}
	}
	return Unknown("warning", name, names)
}

// An Acceptance is the findings that an author has judged to be right.
type Acceptance struct {
	IDs []string
	How string // how to accept a finding, such as "--accept=%s" for its quoted id; empty if that cannot be done
}

// Accepting runs step, and dismisses the accepted findings that step adds. Its other acceptable findings gain a note
// on how to accept them. The result is the accepted ids that matched no finding.
func (l *List) Accepting(a Acceptance, step func()) (unused []string) {
	before, accepted, used := len(l.problems), fold.NewSet(a.IDs...), fold.Set{}
	step()
	for i := before; i < len(l.problems); i++ {
		p := &l.problems[i]
		if !p.ID.has(Acceptable) {
			continue
		}
		p.how = a.How
		wider, _ := p.ID.wider()
		for _, id := range []ID{p.ID, wider} {
			if accepted.Has(id.String()) {
				p.Level = dismissed
				used.Add(id.String())
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(a.IDs), used.Has)
}

// DemoteLenient turns the findings of Lenient checks into remarks.
func (l *List) DemoteLenient() {
	for i, p := range l.problems {
		if p.ID.has(Lenient) {
			l.problems[i].Level = max(p.Level, Remark)
		}
	}
}

// Noting runs a step, and ends the message of each problem that it finds with a note in brackets, unless that is empty.
func (l *List) Noting(note string, step func()) {
	before := len(l.problems)
	step()
	for i := before; i < len(l.problems) && note != ""; i++ {
		l.problems[i].Message += " (" + note + ")"
	}
}

// Rewording runs a step, and rewords the message of each problem that it finds. Of nested calls, the innermost applies.
func (l *List) Rewording(reword func(message string) string, step func()) {
	before := len(l.problems)
	step()
	for i := before; i < len(l.problems); i++ {
		if p := &l.problems[i]; !p.isReworded {
			p.Message, p.isReworded = reword(p.Message), true
		}
	}
}
