package engine

import (
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"reflect"
	"slices"
	"sort"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/disclosure"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds what earlier releases have shown of the same rows, by computing their figures from today's files.

// Earlier is a release that may be of the same data as a new version.
type Earlier struct {
	Spec    *spec.Spec // as its bundle has it
	Metrics *metrics.Metrics
	Site    fs.FS // with today's files under that release's names
}

// An EarlierFinder yields the site's releases that may be of the same data as some protected files, and flags any
// release that cannot be read.
type EarlierFinder func(protected []ProtectedFile, problems *diag.List) iter.Seq[Earlier]

// A ProtectedFile is a file of a dataset with a min_count, as it was read: with its plain hash and its number of rows.
type ProtectedFile struct {
	Name string
	metrics.File
}

// protectedFiles lists the files of the datasets with a min_count.
func (e *engine) protectedFiles() (files []ProtectedFile) {
	for d := range e.datasets() {
		for i, part := range d.Table.Parts() {
			if d.pool != nil {
				files = append(files, ProtectedFile{d.FileNames()[i], part.File})
			}
		}
	}
	return files
}

// A release is an Earlier, compared with today's data.
type release struct {
	Earlier
	shown     []*disclosure.Statement // its statements that still hold, and its secrets
	stated    []*entry                // those of them that it did not hide
	unchanged bool                    // all its statements still hold
}

func (r Earlier) name() string { return fmt.Sprintf("version %s of %s", r.Spec.Version, r.Spec.Report) }

// sameData compares each earlier release with today's data. A release is of the same data if most counts of some
// figure are unchanged. Whatever has not changed is then taken to be of the same rows.
func (e *engine) sameData() (all []*release) {
	if e.Inputs.Earlier == nil {
		return nil
	}
	for earlier := range e.Inputs.Earlier(e.protectedFiles(), e.problems) {
		r := &release{Earlier: earlier}
		isSame, changed, complete := r.compare(e)
		r.unchanged = complete && !changed
		if d := e.ofSameSize(earlier.Metrics); !complete && d != nil {
			e.problems.Flag(diag.ReleasedCount.Of(r.Spec.Report, r.Spec.Version.String()), d.Dataset.Pos("file"),
				"%s may be of the same rows, but its figures cannot be computed from today's files, so what it shows may give a hidden count away; restore the files and columns that it used",
				r.name())
		}
		if !isSame {
			r.shown, r.stated = nil, nil
		}
		all = append(all, r)
	}
	return all
}

// ofSameSize returns a protected dataset that may have the rows of one of a release's datasets or files, or nil. It
// goes by the numbers of rows, and a number that the release withholds may be any.
func (e *engine) ofSameSize(released *metrics.Metrics) *data {
	var sizes []int
	for _, s := range released.Sources() {
		sizes = append(sizes, s.Dataset.Rows)
		for _, name := range s.Dataset.Stack {
			sizes = append(sizes, released.Tables[name].Rows)
		}
	}
	mayBe := func(rows int) bool { return slices.Contains(sizes, rows) || slices.Contains(sizes, 0) }
	partMayBe := func(part dataset.Part) bool { return mayBe(part.Rows) }
	for d := range e.datasets() {
		if d.pool != nil && (mayBe(d.Table.Rows) || slices.ContainsFunc(d.Table.Parts(), partMayBe)) {
			return d
		}
	}
	return nil
}

// compare computes the release's figures from today's files, and reports whether any of its numbers has changed.
func (r *release) compare(now *engine) (isSame, changed, complete bool) {
	problems := new(diag.List)
	old := newEngine(now.ctx, r.Spec, Inputs{Site: r.Site}, problems)
	old.load()
	for d := range old.datasets() {
		d.pool = now.poolOver(d)
	}
	old.measureRows()
	lead := map[string]int{} // of each figure, by how many its unchanged counts outnumber the others
	for _, e := range old.newLedger(r.Metrics).entries {
		switch {
		case e.stated != nil && *e.stated != e.now:
			changed = true
			lead[e.address[0]]--
			continue
		case !e.Hidden:
			r.stated = append(r.stated, e)
			lead[e.address[0]] += int(min(e.now, 1))
		}
		r.shown = append(r.shown, &e.Statement)
	}
	old.cores.Wait()
	isSame = slices.ContainsFunc(slices.Collect(maps.Values(lead)), func(n int) bool { return n > 0 })
	return isSame, changed, !problems.Failed()
}

// poolOver returns a pool for another computation's dataset, if a protected dataset has all its files, and else nil.
func (e *engine) poolOver(other *data) *disclosure.Pool {
	theirs := other.Table.Parts()
	for d := range e.datasets() {
		var shifts []int
		for _, part := range theirs {
			isSame := func(own dataset.Part) bool { return own.SHA256 == part.SHA256 && own.Rows == part.Rows }
			if at := slices.IndexFunc(d.Table.Parts(), isSame); at >= 0 {
				shifts = append(shifts, d.Table.Parts()[at].First-part.First)
			}
		}
		if d.pool != nil && len(shifts) == len(theirs) {
			place := func(row int) int {
				return row + shifts[sort.Search(len(theirs), func(i int) bool { return theirs[i].First > row })-1]
			}
			return &disclosure.Pool{MinCount: d.pool.MinCount, Within: d.pool, Place: place}
		}
	}
	return nil
}

// checkAgainstRelease flags a release that has given a hidden count away, or whose counts differ from today's by only
// a few. It records a release against which the bundle's script can check this version.
func (e *engine) checkAgainstRelease(r *release, now *ledger) {
	isOwn := r.Spec.Report == e.spec.Report
	if at := slices.IndexFunc(r.stated, func(s *entry) bool { return s.Hidden }); at >= 0 {
		e.problems.Flag(diag.ReleasedCount.Of(r.Spec.Report, r.Spec.Version.String()), e.spec.Main().Pos("publish"),
			"%s is of the same data, and its %s tells a count that min_count now hides; accept this, freeze with an erratum that has hide_old = true, and take that version back with imprint withdraw --remove",
			r.name(), r.stated[at].address)
	} else if isOwn && r.unchanged && r.stated != nil && e.readsAlike(r.Metrics) {
		e.result.Metrics.SameData = append(e.result.Metrics.SameData, r.Spec.Version)
	}
	for _, m := range now.figures {
		if _, old, err := r.Metrics.Figure(m.Name); err == nil && isOwn {
			e.checkChange(m, old, r.Spec.Version)
		}
	}
}

// readsAlike reports whether the next bundle's script can compute a release again: the bundle has its metrics, and each
// of its files is read and published as it was.
func (e *engine) readsAlike(old *metrics.Metrics) bool {
	m := e.result.Metrics
	for name, then := range old.Files() {
		now := m.Files()[name]
		if then.Publish != now.Publish || now.Publish == metrics.UsedPart ||
			!reflect.DeepEqual(then.Dialect, now.Dialect) {
			return false
		}
	}
	return old.MinCount() == m.MinCount() && old.Version.Compare(metrics.HiddenBefore(m.Errata)) >= 0
}

// checkChange flags the first of a figure's counts that differs from a release's by only a few.
func (e *engine) checkChange(m *measured, old *metrics.Figure, version metrics.Version) {
	isNear := func(a, b *int64) bool { return a != nil && b != nil && *a != *b && max(*a-*b, *b-*a) < m.MinCount }
	for _, cell := range m.Cells {
		if len(cell.Key) != len(old.Dimensions()) {
			return
		}
		isPublic := m.population != nil && m.population.data.pool == nil
		if then, ok := old.Cell(cell.Key); ok && (isNear(cell.N, then.N) || isNear(cell.Of, then.Of) && !isPublic) {
			e.problems.Flag(diag.SmallChange.Of(m.Name), m.Pos,
				"a count of %s differs from that in version %s by fewer than %d, so whoever compares the two learns about those few; keep the data as it was, wait until more has changed, or give the erratum hide_old and withdraw that version with --remove",
				cell.Address(m.Name), version, m.MinCount)
			return
		}
	}
}
