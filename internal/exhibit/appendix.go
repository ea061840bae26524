package exhibit

import (
	"maps"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/calc"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/quote"
	"github.com/imprint/imprint/internal/rich"
)

// An Appendix says how each number on a page came about.
type Appendix struct {
	Figures, Definitions, Facts []Entry
	Weight                      rich.Text   // says that rows are weighted, if they are
	Skipped                     []rich.Text // each says which lines or rows of a file were left out
	Accepted                    []string    // the ids of warnings that the authors dismissed
}

// An Entry is a figure or claim; a definition, group or way to read the rows; or a fact.
type Entry struct {
	ID, Name    string
	Title, Note rich.Text // either may be empty
	Values      []Term    // of a figure with one cell, or of a fact
	Table       *Table    // of a figure with several
	Settings    []string  // lines of report.toml
	Details     []Term
	Unknown     rich.Text
}

// A Term is a labelled value.
type Term struct{ Label, Value rich.Text }

// IDs lists the ids of the appendix's entries.
func (a Appendix) IDs() []string {
	var ids []string
	for _, e := range slices.Concat(a.Figures, a.Definitions, a.Facts) {
		ids = append(ids, e.ID)
	}
	return ids
}

// Appendix lists every figure and claim, the definitions and groups that they use, and the facts.
func (x Maker) Appendix() Appendix {
	var a Appendix
	x.audit = true
	m, used := x.Metrics, map[string]bool{}
	for _, name := range m.Order {
		if f, err := x.figure(name); err == nil {
			a.Figures = append(a.Figures, x.figureEntry(f))
			for _, name := range f.Uses {
				used[name] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Claims)) {
		a.Figures = append(a.Figures, x.claimEntry(name))
	}
	a.Definitions = slices.Concat(x.surveyEntries(), x.intervalEntries(), x.readingEntries())
	for _, name := range slices.Sorted(maps.Keys(used)) {
		a.Definitions = append(a.Definitions, x.definitionEntry(name))
	}
	for _, name := range slices.Sorted(maps.Keys(m.Facts)) {
		a.Facts = append(a.Facts, Entry{
			ID: "fact-" + quote.FactID(name), Name: name, Title: x.Labels.Get("names", name),
			Values: []Term{{x.Say("measure.mixed"), x.Fact(m.Facts[name])}},
		})
	}
	a.Weight = x.weightNote()
	a.Skipped = x.skipped(m.Dataset.Name, m.Dataset.File)
	for _, name := range slices.Sorted(maps.Keys(m.Tables)) {
		a.Skipped = append(a.Skipped, x.skipped(name, m.Tables[name])...)
	}
	a.Skipped = append(a.Skipped, x.excluded()...)
	return a
}

// skipped says which of a file's lines are not data, if any is.
func (x Maker) skipped(name string, file metrics.File) []rich.Text {
	var lines []rich.Text
	for _, line := range file.Dialect.SkipLines {
		lines = append(lines, x.Digits(strconv.Itoa(line)))
	}
	if lines == nil {
		return nil
	}
	return []rich.Text{x.Say("appendix.skipped", "File", rich.Code(name), "Lines", x.List(lines...))}
}

func (x Maker) figureEntry(f *figure) Entry {
	e := Entry{ID: "figure-" + f.name, Name: f.name, Title: x.Labels.Get("figures", f.name, "title"), Note: x.noteOn(f, f.Cells...), Settings: f.Settings().Lines()}
	if len(f.dimensions) == 0 {
		e.Values = x.terms(f, f.Cells[0])
	} else if len(f.Cells) > 0 {
		t := x.table(f, false)
		t.Caption, e.Table = x.Say("appendix.values", "Name", rich.Code(f.name)), &t
	}
	e.Details = x.sources(f.Definition.Calc, f.Definition.Cells, f.Uses)
	if f.Unknown > 0 {
		key := "appendix.unknown"
		if slices.ContainsFunc(f.dimensions, func(d *dimension) bool { return d.group != nil && d.group.Form == "columns" }) {
			key = "appendix.unknown_in_columns"
		}
		e.Unknown = x.Say(key, "Count", x.Isolate(x.Whole(f.Unknown)))
	}
	return e
}

func (x Maker) claimEntry(name string) Entry {
	expression := x.Metrics.Claims[name].Expression
	return Entry{
		ID: "claim-" + name, Name: name, Title: x.Say("claim.title"), Note: x.Say("claim.note"),
		Settings: []string{metrics.OneLine(expression)}, Details: x.sources(expression, nil, nil),
	}
}

// sources links to what a calc or claim, some cells and some definitions come from, and gives the released values.
func (x Maker) sources(expression string, cells, uses []string) (details []Term) {
	figures, quotations := calc.References(expression)
	for _, operand := range cells {
		if address, err := metrics.ParseAddress(operand); err == nil {
			figures = append(figures, address[0])
		}
	}
	var links []rich.Text
	for _, name := range figures {
		name, _ := metrics.Lookup(x.Metrics.Figures, name)
		links = append(links, rich.Code(name).Link("#figure-"+name))
	}
	for _, name := range uses {
		links = append(links, rich.Code(name).Link("#define-"+name))
	}
	if links != nil {
		details = []Term{{x.Say("appendix.uses"), x.List(slices.Compact(links)...)}}
	}
	for _, text := range quotations {
		value := rich.Plain(quote.Dash)
		if published := x.Metrics.Released[text]; published != nil {
			value = x.Number(*published)
		}
		details = append(details, Term{rich.Code(text), value})
	}
	return details
}

func (x Maker) terms(f *figure, cell metrics.Cell) []Term {
	terms := []Term{{x.measureName(f.Measure, f.Weighted), x.measured(f, cell)}}
	n, of := "appendix.valued", "appendix.base"
	if f.counted() {
		n, of = "appendix.numerator", "appendix.denominator"
	} else if f.IsShare() {
		n, of = "sample.matching", "sample.respondents"
	}
	if cell.N != nil && cell.Kind != metrics.Count {
		terms = append(terms, Term{x.Say(n), x.Isolate(x.Whole(*cell.N))})
	}
	if cell.Of != nil {
		terms = append(terms, Term{x.Say(of), x.Isolate(x.Whole(*cell.Of))})
	}
	if cell.Low != "" {
		terms = append(terms, Term{x.Say("table.interval"), x.Isolate(x.Interval(f.Figure, cell))})
	}
	return terms
}

func (x Maker) definitionEntry(name string) Entry {
	e := Entry{ID: "define-" + name, Name: name, Title: x.Labels.Get("names", name)}
	g := x.Metrics.Groups[name]
	if g == nil {
		e.Settings = []string{metrics.OneLine(x.Metrics.Define[name])}
		return e
	}
	e.Settings = g.Settings().Lines()
	if len(g.Days) == 2 {
		e.Note = x.Say("period.covered", "From", x.Date(g.Days[0]), "To", x.Date(g.Days[1]))
	}
	// The members that come from a file cannot be read off the settings.
	if len(g.Members) > 0 && (g.Form == "each" || g.Form == "top" || g.Form == "columns") {
		var keys []rich.Text
		for _, member := range g.Members {
			keys = append(keys, x.Literal(member.Key))
		}
		e.Details = []Term{{x.Say("appendix.members"), x.List(keys...)}}
	}
	return e
}
