package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/compute/disclosure"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// A ledger lists all that a version would state about protected rows.
type ledger struct {
	*engine
	declared *metrics.Metrics // the release whose choices hold; nil for a new version
	figures  []*measured
	entries  []*entry
	cells    map[*measured][]*entry       // the value of each cell
	owners   map[*disclosure.Count]*entry // the first that states each count; made by causeOf
}

// An entry is one statement, and what becomes of it.
type entry struct {
	disclosure.Statement
	address metrics.Address
	hide    func()
	with    []*entry // the numbers of rows that stand beside it

	// Of a release that is compared with today's data: the number that it states, if any, and today's.
	stated *int64
	now    int64
}

func (e *engine) newLedger(declared *metrics.Metrics) *ledger {
	l := &ledger{engine: e, declared: declared, cells: map[*measured][]*entry{}}
	for _, f := range e.plan.Figures {
		if f.Broken || f.Measure.Derived {
			continue
		}
		if m := e.await(f); m != nil && (m.data.pool != nil || m.population != nil && m.population.data.pool != nil) {
			l.addFigure(m)
		}
	}
	for d := range e.datasets() {
		if d.pool != nil {
			l.addDataset(d)
		}
	}
	return l
}

func (l *ledger) statements() []*disclosure.Statement {
	all := make([]*disclosure.Statement, len(l.entries))
	for i, e := range l.entries {
		all[i] = &e.Statement
	}
	return all
}

// add adds a statement of some counts, of which any may be nil.
func (l *ledger) add(address metrics.Address, rank int, hide func(), counts ...*disclosure.Count) *entry {
	e := &entry{address: address, hide: hide}
	e.Rank = rank
	e.Counts = slices.Compact(slices.DeleteFunc(counts, func(c *disclosure.Count) bool { return c == nil }))
	l.entries = append(l.entries, e)
	return e
}

// declare notes what a release states of a number, which is now as given. Without a release it does nothing.
func (l *ledger) declare(e *entry, stated *int64, now int64) *entry {
	if l.declared != nil {
		e.Hidden, e.stated, e.now = e.Hidden || stated == nil, stated, now
	}
	return e
}

// addRows adds a number that counts some rows of a dataset, such as those that where excludes.
func (l *ledger) addRows(d *data, rows rowexpr.Set, now, stated metrics.Tally, hide func(), address ...string) *entry {
	count := &disclosure.Count{Pool: d.pool, Rows: rows.Rows(), Size: d.Weights.Count(rowexpr.Select(rows))}
	e := l.add(address, asideRank, hide, count)
	if stated == metrics.Withheld {
		return l.declare(e, nil, 0)
	}
	return l.declare(e, new(int64(stated)), int64(now))
}

// addDataset adds the numbers of rows that metrics.json gives of a dataset.
func (l *ledger) addDataset(d *data) {
	record, published := d.record, cmp.Or(l.declared, l.result.Metrics)
	source := published.Source(d.ID)
	add := func(rows rowexpr.Set, now, stated metrics.Tally, hide func(), name string) {
		l.addRows(d, rows, now, stated, func() {
			hide()
			if s := record.Survey; s != nil { // together they tell the number of rows
				s.EffectiveSize, s.DesignEffect = "", ""
			}
		}, metrics.MainDataset, d.ID, name)
	}
	rows := func(f metrics.File) metrics.Tally { return cmp.Or(metrics.Tally(f.Rows), metrics.Withheld) }
	add(d.Eval.All, rows(record.File), rows(source.Dataset.File), func() { record.Rows = 0 }, "rows")
	for i, name := range d.Stack {
		part, own := d.Table.Parts()[i], rowexpr.NoRows(d.Table.Rows)
		for row := range part.Rows {
			own.Add(part.First + row)
		}
		add(own, metrics.Tally(part.Rows), rows(published.Tables[name]), func() { l.withholdRows(name) }, name)
	}
	if record.Excluded != nil {
		stated := metrics.Tally(*cmp.Or(source.Dataset.Excluded, new(int(metrics.Withheld))))
		add(d.excluded, metrics.Tally(*record.Excluded), stated, func() { record.Excluded = nil }, "excluded")
	}
	for _, j := range d.joined {
		lacking := rowexpr.NoRows(d.Table.Rows)
		for row := range d.Rows.Rows() {
			if j.match.IsLacking(row) {
				lacking.Add(row)
			}
		}
		stated := cmp.Or(source.Joins[j.File], j.record).UnmatchedRows
		add(lacking, j.record.UnmatchedRows, stated, func() { j.record.UnmatchedRows = metrics.Withheld }, j.As)
	}
	if s := record.Survey; s != nil {
		stated, weightless := cmp.Or(source.Dataset.Survey, s), d.Rows.Without(d.weighted.rows)
		hide := func() { s.ZeroWeightRows = metrics.Withheld }
		add(weightless, s.ZeroWeightRows, stated.ZeroWeightRows, hide, "survey")
		if s.Cluster == "" { // each row is one
			add(d.drawn, s.ClusterCount, stated.ClusterCount, func() { s.ClusterCount = metrics.Withheld }, "survey")
		}
	}
}

func (l *ledger) withholdRows(file string) {
	record := l.result.Metrics.Tables[file]
	record.Rows = 0
	l.result.Metrics.Tables[file] = record
}

func (l *ledger) addFigure(m *measured) {
	declared := m.Metrics()
	if l.declared != nil && l.declared.Figures[m.Name] != nil {
		declared = l.declared.Figures[m.Name]
	}
	blanks := l.addUnknown(m, declared.Unknown)
	for i := range m.results {
		r := &m.results[i]
		r.Basis = cmp.Or(r.Basis, new(measure.Basis)) // a protected population may lack the cell
		var cell metrics.Cell                         // one that the release lacks states nothing
		if len(declared.Dimensions()) == len(r.Keys) {
			cell, _ = declared.Cell(r.Keys)
		}
		for _, c := range append([]*disclosure.Count{r.Basis.N, r.Basis.Of}, r.Basis.Tells...) {
			if c != nil && c.Pool == m.data.pool {
				c.Blanks = blanks[r.layer]
			}
		}
		l.cells[m] = append(l.cells[m], l.addCell(m, r, cell))
		if r.Basis.Guards != nil && (i == 0 || m.results[i-1].Basis != r.Basis) { // a model's cells share theirs
			l.add(metrics.Address{m.Name}, asideRank, func() {}, slices.Clone(r.Basis.Guards)...).Hidden = true
		}
	}
	l.figures = append(l.figures, m)
}

// addUnknown adds a figure's number of unknown rows, and returns the count of them in each layer.
func (l *ledger) addUnknown(m *measured, stated metrics.Tally) map[*layer]*disclosure.Count {
	if m.data.pool == nil || m.Unknown == 0 {
		return nil
	}
	blanks := map[*layer]*disclosure.Count{}
	for _, layer := range m.layers { // to show their sum is at most to show each
		hide := func() { m.Unknown = metrics.Withheld }
		blanks[layer] = l.addRows(m.data, layer.unknown, m.Unknown, stated, hide, m.Name, "unknown").Counts[0]
	}
	return blanks
}

// addCell adds the statements of a cell, and returns that of its value. Declared is the cell as a release has it.
func (l *ledger) addCell(m *measured, r *result, declared metrics.Cell) *entry {
	n, of, address := r.Basis.N, r.Basis.Of, metrics.Cell{Key: r.Keys}.Address(m.Name)
	var rest *disclosure.Count // if it is small
	if m.Rows != metrics.Events && n != of && of.Less(n).IsSmall() {
		rest = of.Less(n)
	}
	counts := slices.Clone(r.Basis.Tells)
	lacksFew := m.Rows == metrics.ValuedRows && rest != nil && !n.IsSmall()
	switch {
	case m.IsShare():
		counts = append([]*disclosure.Count{of, n, rest}, counts...)
	case m.Rows == metrics.Events || of.IsSmall():
		counts = append([]*disclosure.Count{of, n}, counts...)
	case !lacksFew:
		counts = append([]*disclosure.Count{n}, counts...)
	}
	value := l.add(address, valueRank, nil, counts...)
	value.hide = func() { r.hide(m, l.causeOf(value)) }
	if r.Basis.Tells == nil && !m.Standardized {
		value.Keeps = n
	}
	if n != nil && len(m.Dividers()) == 1 && m.Groups[0].IsFromData() && n == of &&
		!l.names.IsNet(m.Groups[0].Name, r.Keys[0]) {
		n.AtLeast = true // or its member would have no name
	}
	isAdjusted := m.Rows == metrics.Events && m.Standardized && m.MinCount > 0
	if isAdjusted && n != nil && n.Size < metrics.LeastStandardized {
		value.Hidden, r.cause = true, fmt.Sprintf("fewer than %d events", metrics.LeastStandardized)
	}
	isSuppressed := r.Suppressed != ""
	if isSuppressed { // by min_base, so it states no more than its base
		value.Hidden, value.Keeps, value.hide = true, nil, func() {}
	}
	value.Hidden = value.Hidden || l.declared != nil && (declared.Suppressed() || declared.Key == nil)
	if l.declared != nil && n != nil {
		value.stated, value.now = declared.N, n.Size
	}
	if lacksFew && !isSuppressed {
		value.with = append(value.with, l.addValued(r, value, declared))
	}
	if m.IsShare() {
		rest = nil // its value is hidden then
	}
	if of != nil {
		value.with = append(value.with, l.addBase(r, value.address, rest, declared))
	}
	return value
}

// addBase adds a cell's of, which is withheld if it would tell a small rest.
func (l *ledger) addBase(r *result, address metrics.Address, rest *disclosure.Count, declared metrics.Cell) *entry {
	of, isSuppressed, isStated := r.Basis.Of, r.Suppressed != "", r.Of != nil
	e := l.add(address, asideRank, nil, of, rest)
	e.Hidden = !isStated
	e.hide = func() {
		r.Of = nil
		if isSuppressed && (isStated || of.IsSmall()) { // min_base would still say how small it is
			r.Suppressed, r.cause = metrics.SmallCount, "its base is small, or would give a small count away"
		}
	}
	return l.declare(e, declared.Of, of.Size)
}

// addValued adds the n of a statistic that lacks only a few rows. If its base is shown elsewhere, n would tell how few,
// and the value stays without it. If n must be hidden for any other reason, the value goes too.
func (l *ledger) addValued(r *result, value *entry, declared metrics.Cell) *entry {
	n, of := r.Basis.N, r.Basis.Of
	e := l.add(value.address, valueRank, nil, n)
	e.hide = func() {
		r.N = nil
		if !of.Known && l.declared == nil {
			value.Protects = e.Protects
			value.hide()
		}
	}
	return l.declare(e, declared.N, n.Size)
}

// apply takes the hidden statements out of the results.
func (l *ledger) apply() {
	for _, e := range l.entries {
		if e.Hidden {
			e.hide()
		}
	}
}

// hide leaves a result only its keys and, unless that is its count too, its base.
func (r *result) hide(m *measured, cause string) {
	of := r.Of
	if m.Kind == metrics.Count {
		of = nil
	}
	r.Result = measure.Result{Keys: r.Keys, Of: of, Partial: r.Partial && !r.Void, Suppressed: metrics.SmallCount}
	r.cause = cmp.Or(r.cause, cause)
}

// causeOf tells the author why a statement is hidden.
func (l *ledger) causeOf(e *entry) string {
	if l.owners == nil {
		l.owners = map[*disclosure.Count]*entry{}
		for _, other := range slices.Backward(l.entries) {
			for _, c := range other.Counts {
				l.owners[c] = other
			}
		}
	}
	switch owner := l.owners[e.Protects]; {
	case l.declared != nil && e.Protects == nil:
		return ""
	case e.Protects == nil:
		return "the other hidden counts would be as small as they can be"
	case slices.Contains(e.Counts, e.Protects) && e.Protects.IsSmall():
		return "it holds a small count"
	case owner != nil && owner.address[0] == metrics.MainDataset:
		return "it would give away a small number of rows, such as those that are left out"
	case owner != nil && (owner.address.Key() == e.address.Key() || owner.address.Key() == e.address[:1].Key()):
		return "it would give away a small count among its own rows"
	case owner != nil:
		return "it would give away " + owner.address.String()
	case e.Protects.Terms != nil:
		return "it differs from another count by only a few, as when two figures lack different rows"
	}
	return "it would give away a small count behind a statistic, or one that an earlier release hides"
}
