package exhibit

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file says in a sentence what a figure, a cell or a group is.

// conditions words some expressions, and skips the empty ones.
func (p phraser) conditions(sources ...string) (all []phrase) {
	for _, source := range sources {
		if source != "" {
			all = append(all, p.expression(source))
		}
	}
	return all
}

// base names the rows that meet some conditions, with their number unless that is nil.
func (p phraser) base(conditions []phrase, count *int64) rich.Text {
	key, placeholders := "base.all", []any(nil)
	if conditions != nil {
		key, placeholders = "base.where", []any{"Condition", p.joined(both, conditions...).Text}
	}
	if count != nil {
		key, placeholders = key+"_counted", append(placeholders, "Rows", p.Counted("units.rows", *count).In("b"))
	}
	return p.Say(key, placeholders...)
}

// sayOfGroups says a sentence about one group or, under the key with "_two", about the combinations of two.
func (p phraser) sayOfGroups(key string, groups []string, placeholders ...any) rich.Text {
	switch len(groups) {
	case 1:
		placeholders = append(placeholders, "Group", p.group(groups[0]))
	case 2:
		key, placeholders = key+"_two", append(placeholders, "A", p.group(groups[0]), "B", p.group(groups[1]))
	}
	return p.Say(key, placeholders...)
}

// explain says what one of a figure's cells is or, given nil, what they all are.
func (p phraser) explain(f *figure, cell *metrics.Cell) rich.Text {
	d, sentences := f.Definition, []rich.Text{p.firstSentence(f, cell)}
	if d.Per != "" {
		sentences = append(sentences, p.Say("explain.per", "Number", p.Number(d.Per)))
	}
	if cell == nil && len(d.By) > 0 {
		sentences = append(sentences, p.sayOfGroups("explain.by", d.By))
	}
	if d.Blanks == "no" && f.Unknown > 0 {
		sentences = append(sentences, p.Say("explain.blanks"))
		for _, group := range d.Split {
			if sides := p.dimension(group, nil); sides.group == nil {
				no := sides.label("no").In("em")
				sentences = append(sentences, p.Say("explain.blanks_no", "Group", p.group(group), "Member", no))
			}
		}
	}
	if p.Metrics.Dataset.Weight != "" && f.Rows != metrics.NoRows {
		sentences = append(sentences, p.weightNote())
	}
	return rich.Sentences(sentences...)
}

// firstSentence gives the measure and the rows that it is taken over.
func (p phraser) firstSentence(f *figure, cell *metrics.Cell) rich.Text {
	d := f.Definition
	base, matching := p.conditionsOn(f, cell)
	var count *int64
	if cell != nil && cell.N != nil && !cell.Weighted { // weighted, its counts would pass for its fraction
		count = new(cell.Size())
	}
	if f.Kind == metrics.Count && metrics.OneLine(d.Expression) == "True" {
		return p.Say("explain.every", "Base", p.base(base, nil))
	}
	placeholders := []any{"Base", p.base(base, count)}
	if matching == nil {
		groups := d.Split
		if d.Group != "" {
			groups = []string{d.Group}
		}
		return p.sayOfGroups("explain."+f.Measure, groups, append(placeholders, p.operands(f)...)...)
	}
	placeholders = append(placeholders, "Condition", p.joined(both, matching...).Text)
	switch {
	case count != nil:
		return p.Say("explain.matching", append(placeholders, "Count", p.count(*cell.N).In("b"))...)
	case f.IsShare():
		return p.Say("explain.share", placeholders...)
	}
	return p.Say("explain.count", placeholders...)
}

// conditionsOn words what a row must meet to be in the base of a cell or, given nil, of the
// whole figure, and what else it must meet to be counted.
func (p phraser) conditionsOn(f *figure, cell *metrics.Cell) (base, matching []phrase) {
	d, cells := f.Definition, f.Cells
	base = p.conditions(p.Metrics.Dataset.Where, d.Among)
	if cell != nil {
		cells = []metrics.Cell{*cell}
		for i, group := range f.Dimensions() {
			if i < len(d.By) {
				base = append(base, p.member(group, cell.Key[i]))
			} else {
				matching = append(matching, p.member(group, cell.Key[i]))
			}
		}
	}
	if d.Blanks == "exclude" {
		base = append(base, phrase{p.Say("base.known"), atom})
	}
	if f.Rows == metrics.ValuedRows && slices.ContainsFunc(cells, lacksRows) {
		key := "base.valued"
		if len(d.Expressions) > 1 {
			key = "base.paired"
		}
		base = append(base, phrase{p.Say(key), atom})
	}
	if f.Rows == metrics.MatchingRows {
		matching = append(matching, p.conditions(d.Expression)...)
	}
	return base, matching
}

// operands words what a figure's measure is of, as the placeholders of its sentence.
func (p phraser) operands(f *figure) []any {
	d := f.Definition
	var texts []rich.Text
	for _, ph := range p.conditions(d.Expression) {
		texts = append(texts, p.bracketed(ph, function))
	}
	for _, ph := range p.conditions(d.Expressions...) { // more of the sentence follows each
		texts = append(texts, p.bracketed(ph, atom))
	}
	for _, operand := range d.Cells {
		address, _ := metrics.ParseAddress(operand) // the figure was computed from it
		texts = append(texts, p.figureAt(address).Text)
	}
	if d.Calc != "" {
		texts = append(texts, p.calculation(d.Calc))
	}
	return append(lettered(texts), "Number", p.Number(cmp.Or(d.At, "0")))
}

// calculation words a calc or a claim.
func (p phraser) calculation(source string) rich.Text {
	p.onFigures = true
	return p.expression(source).Text
}

// means says what a definition or the dataset's where stands for.
func (p phraser) means(source string) rich.Text {
	return p.Say("explain.means", "A", p.expression(source).Text)
}

// explainGroup says what a group's members are.
func (p phraser) explainGroup(name string, g *metrics.Group) rich.Text {
	key := "explain." + g.Form
	switch {
	case g.Subject != "":
		return p.Say(key, "A", p.bracketed(p.expression(g.Subject), function),
			"Rows", p.Counted("units.rows", int64(len(g.Members))),
			"Base", p.base(p.conditions(p.Metrics.Dataset.Where, g.Among), nil))
	case g.Keys == metrics.ListedNames:
		var all []rich.Text
		d := p.dimension(name, nil)
		for _, m := range g.Members {
			all = append(all, p.Say(key, "Member", d.label(m.Key).In("em"), "Condition", p.expression(m.When).Text))
		}
		return rich.Sentences(all...)
	case g.Keys == metrics.Values:
		return p.Say(key, "A", p.bracketed(p.column(g.Values), function))
	case g.Keys == metrics.SideRows:
		return p.Say(key, "File", rich.Code(g.Each), "Base", p.base(p.conditions(g.Only), nil),
			"Condition", p.expression(g.When).Text)
	}
	return p.Say(key)
}
