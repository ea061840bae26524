package changes

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// hides reports whether an erratum is about versions that hide_old keeps the report from repeating.
func (r Revision) hides(e metrics.Erratum) bool { return e.HidesOld(r.Result.Metrics.Errata) }

// checkHiddenCovers reports an erratum that gives away what hide_old hides, by covering a member that is gone.
func (r Revision) checkHiddenCovers(problems *diag.List) {
	if !slices.ContainsFunc(r.Result.Metrics.Errata, r.hides) {
		return
	}
	present := prefixKeys(r.Result.Metrics.Coverable())
	for _, e := range r.Spec.Errata {
		for _, text := range e.Covers {
			address, err := metrics.ParseAddress(text)
			if err == nil && r.hides(e.Erratum) && namesMember(address) && !present[address.Key()] {
				problems.Errorf(e.CoversPos, "%s names a member that hide_old is to hide; cover the whole figure, %s",
					diag.Quote(text), address[0])
			}
		}
	}
}

// checkEarlierRows asks for hide_old if an earlier version's figures, which the bundle repeats, show rows of a file
// that is now withheld.
func (r Revision) checkEarlierRows(problems *diag.List) {
	m := r.Result.Metrics
	for version, earlier := range r.History {
		if earlier.Metrics == nil || version.Compare(metrics.HiddenBefore(m.Errata)) < 0 {
			continue
		}
		for name, g := range earlier.Metrics.Groups {
			isStillShown := m.Uses(name) && m.Groups[name] != nil && m.Groups[name].ShowsRows()
			if g.ShowsRows() && len(g.Members) > 0 && !isStillShown && withholdsRowsOf(m, earlier.Metrics, name) {
				problems.Flag(diag.EarlierRows.Of(name), r.Spec.Main().Pos("publish"),
					"the bundle repeats the figures of version %s, whose group %s shows rows that this version withholds; add an erratum with hide_old = true",
					version, name)
			}
		}
	}
}

// withholdsRowsOf reports whether a version withholds, in a new way, the file whose rows an earlier version's group
// shows. If no file has that name any more, the rows may be in any new file, or in the dataset of the same name.
func withholdsRowsOf(now, earlier *metrics.Metrics, group string) bool {
	file, filesThen, filesNow := earlier.FileOfRows(group), earlier.Files(), now.Files()
	_, isKept := filesNow[file]
	var ofSameDataset []string
	if earlier.Groups[group].Each == "" {
		ofSameDataset = now.Source(earlier.SourceOfGroup(group).Name).Dataset.FileNames()
	}
	for name, record := range filesNow {
		_, isOld := filesThen[name]
		mayHoldRows := name == file || !isKept && (!isOld || slices.Contains(ofSameDataset, name))
		if mayHoldRows && record.Publish.Withholds() && record.Publish != filesThen[file].Publish {
			return true
		}
	}
	return false
}

func namesMember(address metrics.Address) bool {
	return len(address) > 1 && !fold.Contains([]string{"facts", "claims", "dataset"}, address[0])
}

// ofWholeFigures returns an erratum with each covered cell replaced by its figure: sales for sales.north.
func ofWholeFigures(e metrics.Erratum) metrics.Erratum {
	e.Covers = slices.Clone(e.Covers)
	for i, text := range e.Covers {
		if address, err := metrics.ParseAddress(text); err == nil && namesMember(address) {
			e.Covers[i] = address[:1].String()
		}
	}
	e.Covers = slices.Compact(slices.Sorted(slices.Values(e.Covers)))
	return e
}
