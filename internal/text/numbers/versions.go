package numbers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/text/prose"
)

// InReport resolves the references in a report's own text. A reference without a version means the given one, which is
// older than m's in a released erratum.
func (w Writer) InReport(m *metrics.Metrics, earlier history.Releases, version metrics.Version) prose.Quoter {
	return func(ref prose.Ref) (prose.Value, error) {
		if ref.IsForeign(m.Report) {
			return w.foreign(ref)
		}
		v := *cmp.Or(ref.Version, &version)
		if v == m.Version {
			return w.Reference(m, ref)
		}
		return w.released(earlier, v, ref)
	}
}

// released shows a reference to an earlier release.
func (w Writer) released(earlier history.Releases, v metrics.Version, ref prose.Ref) (prose.Value, error) {
	release, ok := earlier[v]
	if !ok {
		var versions []string
		for _, v := range earlier.Versions() {
			versions = append(versions, v.String())
		}
		return prose.Value{}, diag.Unknown("release", v.String(), versions)
	}
	if release.Metrics == nil {
		return prose.Value{}, fmt.Errorf("version %s %w", v, history.ErrRemoved)
	}
	if ref.MayHaveUnit() {
		w = w.WithUnitsOf(v)
	}
	return w.inRelease(release, ref, "../"+v.Folder())
}

// foreign shows a reference to another report, in the quoting report's units.
func (w Writer) foreign(ref prose.Ref) (prose.Value, error) {
	if ref.Version == nil {
		return prose.Value{}, fmt.Errorf(
			"a frozen page cannot follow the later releases of %s; name the version, as in {{%[1]s:%s@1.0}}",
			ref.Report, ref.Address)
	}
	release, err := w.Library.Find(ref.Report, *ref.Version)
	if err != nil {
		return prose.Value{}, err
	}
	return w.inRelease(release, ref, "../../"+ref.Report+"/"+ref.Version.Folder())
}

// inRelease shows a reference, linked to the release's page at some address if the release has this language.
func (w Writer) inRelease(release history.Release, ref prose.Ref, page string) (prose.Value, error) {
	w.Quoted = nil
	value, err := w.Reference(release.Metrics, ref)
	value.Href = w.ToFront + page + "/" + FromFront(value.Href, release.Metrics, release.Chaptered)
	if !slices.Contains(release.Languages, w.Lang) {
		value.Href = ""
	}
	return value, err
}

// FromFront leads from a version's front page to the anchor that a reference to it has as its Href.
// A release of format 1 or 2 has no anchors for cells.
func FromFront(anchor string, m *metrics.Metrics, chaptered bool) string {
	if id, ok := strings.CutPrefix(anchor, "#"); ok && m.HasOldRules() {
		anchor = "#" + EntryOf(id)
	}
	isAmongData := strings.HasPrefix(anchor, "#dataset") && strings.HasSuffix(anchor, "-size")
	if !chaptered || anchor == "" || isAmongData {
		return anchor
	}
	return urls.Appendix + anchor
}
