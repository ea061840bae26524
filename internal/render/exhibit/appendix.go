package exhibit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// An Appendix says how each number on a page came about.
type Appendix struct {
	Figures, Definitions, Facts []Entry
	Weight                      rich.Text   // says that rows are weighted, if they are
	Skipped                     []rich.Text // each says which lines or rows of a file were left out
	Accepted                    []string    // the ids of warnings that the authors dismissed
}

// Entries lists all the entries.
func (a Appendix) Entries() []Entry { return slices.Concat(a.Figures, a.Definitions, a.Facts) }

// An Entry is a figure or claim; a definition, group or way to read the rows; or a fact.
type Entry struct {
	ID, Name    string
	Title, Note rich.Text // either may be empty
	Values      []Term    // of a figure with one cell, or of a fact
	Table       *Table    // of a figure with several
	Settings    []string  // lines of report.toml
	Details     []Term
	Unknown     rich.Text
	Words       rich.Text    // what the settings say, as a sentence
	Quoted      []QuotedCell // of a figure with several cells
	Rows        string       // the ways from its numbers to the page of rows, with spaces between: count, base and rest
	Claim       *Claim       // nil for any other entry

	figure *figure
}

// A QuotedCell is a cell that the text quotes, with its value and what it is.
type QuotedCell struct {
	Cell  string // its id
	Words rich.Text
}

// A Term is a labelled value.
type Term struct{ Label, Value rich.Text }

// Appendix lists every figure and claim, the definitions and groups that they use, and the facts.
// Its entries lack their tables until Tabulate is called.
func (x Maker) Appendix() Appendix {
	var a Appendix
	x.separatesCounts = true
	m, p := x.Metrics, x.phraser()
	for _, name := range m.Order {
		if f, err := x.figure(name); err == nil {
			a.Figures = append(a.Figures, x.figureEntry(f, p.of(f.Figure)))
			for _, name := range f.Uses {
				for _, s := range m.SourcesOf(f.Figure) {
					p.in(s).column(name)
				}
			}
		}
	}
	a.Figures = append(a.Figures, p.claimEntries()...)
	a.Definitions = slices.Concat(x.surveyEntries(), x.intervalEntries(), p.readingEntries(), p.definitionEntries())
	for _, name := range slices.Sorted(maps.Keys(m.Facts)) {
		a.Facts = append(a.Facts, Entry{
			ID: "fact-" + numbers.FactID(name), Name: name, Title: x.Labels.Get("names", name),
			Values: []Term{{x.Say("measure.mixed"), x.Fact(m.Facts[name])}},
		})
	}
	var weights []rich.Text
	for _, s := range m.Sources() {
		weights = append(weights, x.about(s, x.weightNote(s)))
	}
	a.Weight, a.Skipped = rich.Sentences(weights...), x.skipped()
	return a
}

// Tabulate completes the entry of a figure with several cells, after the text has been rendered, so that
// it can mark the cells that the text quotes.
func (x Maker) Tabulate(e *Entry) {
	x.separatesCounts = true
	p, f := x.phraser(), e.figure
	if f == nil || len(f.dimensions) == 0 || len(f.Cells) == 0 || e.Table != nil {
		return
	}
	f.inAppendix = true
	for _, index := range slices.Compact(slices.Sorted(slices.Values(x.Quoted[f.Figure]))) {
		cell := f.Cells[index]
		value := x.Pair(x.cellLabel(f, cell), x.valueOf(f, cell)).In("b", "class", "cell")
		value = rich.Sentences(value, inWords(x.effect(f, cell)))
		words := rich.Sentences(value, p.of(f.Figure).explain(f, &cell))
		e.Quoted = append(e.Quoted, QuotedCell{numbers.CellID(f.name, cell.Key), words})
	}
	for _, d := range f.dimensions {
		d.attributes = nil // the appendix leaves them out
	}
	t := x.table(f)
	t.Caption, e.Table = x.Say("appendix.values", "Name", rich.Code(f.name)), &t
}

func (x Maker) figureEntry(f *figure, p phraser) Entry {
	e := Entry{
		ID: numbers.FigureID(f.name), Name: f.name, Title: x.Labels.Get("figures", f.name, "title"),
		Note:     rich.Sentences(x.noteOn(f, f.Cells...), x.howToRead(f), x.noCause(f)),
		Settings: f.Settings().Lines(), figure: f,
		Rows: x.Browsed.waysToRows(f.name, f.Figure),
	}
	var only *metrics.Cell
	if len(f.dimensions) == 0 {
		e.Values, only = x.terms(f, f.Cells[0]), &f.Cells[0]
		e.Values[0].Value = toCell(e.Values[0].Value, e.ID)
		if hasP(f) { // else its table says it
			e.Note = rich.Sentences(e.Note, x.Say("test.p"))
		}
	}
	e.Words = p.inOtherWords(e.Title, func(p phraser) rich.Text { return p.explain(f, only) })
	e.Details = x.quotations(f.Definition.Calc)
	if f.Unknown != 0 {
		key := "appendix.unknown"
		if slices.ContainsFunc(f.dimensions, func(d *dimension) bool { return d.kind == metrics.ColumnNames }) {
			key = "appendix.unknown_in_columns"
		}
		e.Unknown = x.Say(key, "Count", x.tally(f.Unknown))
	}
	return e
}

// quotations gives the value of each released cell that a calc quotes.
func (x Maker) quotations(expression string) (details []Term) {
	_, quotations := calc.References(expression)
	for _, text := range quotations {
		value := rich.Plain(numbers.Dash)
		published, isCell := x.Metrics.Released[text]
		if !isCell { // a whole figure has too many values to list
			continue
		} else if published != nil {
			value = x.Number(*published)
		}
		details = append(details, Term{rich.Code(text), value})
	}
	return details
}

func (x Maker) terms(f *figure, cell metrics.Cell) []Term {
	terms := []Term{{x.measureName(f.Measure, f.Weighted), x.valueOf(f, cell)}}
	n, of := "appendix.valued", "appendix.base"
	switch {
	case f.Rows == metrics.Events:
		n, of = "rate.events", "rate.population"
	case f.counted():
		n, of = "appendix.numerator", "appendix.denominator"
	case f.IsShare() && f.Weighted:
		n, of = "sample.matching", "sample.respondents"
	case f.IsShare():
		n = "sample.matching"
	}
	if cell.N != nil && cell.Kind != metrics.Count && (cell.Rows != metrics.ValuedRows || !equal(cell.N, cell.Of)) {
		terms = append(terms, Term{x.Say(n), x.count(*cell.N)})
	}
	if x.tellsBase(f, cell) && cell.Of != nil {
		terms = append(terms, Term{x.Say(of), x.count(*cell.Of)})
	}
	if cell.Low != "" {
		terms = append(terms, Term{x.Say("table.interval"), x.interval(f, cell)})
	}
	if cell.Degrees != nil {
		terms = append(terms, Term{x.Say("test.degrees"), x.Isolate(x.Degrees(cell))})
	}
	if cell.P != "" {
		terms = append(terms, Term{x.Say("test.p_head"), x.Isolate(x.P(cell))})
	}
	return terms
}

func equal(a, b *int64) bool { return a != nil && b != nil && *a == *b }

// tally writes a number of rows, or says that it is withheld.
func (x Maker) tally(n metrics.Tally) rich.Text {
	if n == metrics.Withheld {
		return x.Say("privacy.not_shown")
	}
	return x.count(int64(n))
}

// definitionEntries lists the definitions and groups that were mentioned. Wording one entry can mention more.
func (p phraser) definitionEntries() []Entry {
	entries := map[string]Entry{}
	for len(entries) < len(p.mentioned) {
		for _, name := range slices.Sorted(maps.Keys(p.mentioned)) {
			if entries[name].ID == "" {
				entries[name] = p.definitionEntry(name)
			}
		}
	}
	return slices.SortedFunc(maps.Values(entries), func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
}

func (p phraser) definitionEntry(name string) Entry {
	e := Entry{ID: "define-" + name, Name: name}
	p = p.in(p.Metrics.SourceOfGroup(name))
	if dataset, own, isOwn := strings.Cut(name, "."); isOwn {
		p, name = p.in(p.Metrics.Source(dataset)), own
	}
	e.Title = cmp.Or(p.Labels.Get("terms", name), p.Labels.Get("names", name))
	g := p.Metrics.Groups[name]
	if g == nil {
		source := p.lookUp(name).source
		if e.Name == name { // the shared one, though this dataset may have its own
			source = p.Metrics.Define[name]
		}
		e.Settings, e.Words = []string{metrics.OneLine(source)}, p.means(e.Title, source)
		return e
	}
	e.Settings = g.Settings().Lines()
	e.Words = p.inOtherWords(e.Title, func(p phraser) rich.Text { return p.explainGroup(name, g) })
	if len(g.Days) == 2 {
		e.Note = p.Say("period.covered", "From", p.Date(g.Days[0]), "To", p.Date(g.Days[1]))
	}
	// The members that come from a file cannot be read off the settings.
	if len(g.Members) > 0 && !g.Rows && (g.ShowsRows() || g.Keys == metrics.ColumnNames) {
		var keys []rich.Text
		for _, member := range g.Members {
			keys = append(keys, p.Literal(member.Key))
		}
		e.Details = []Term{{p.Say("appendix.members"), p.List(keys...)}}
	}
	return e
}
