package quote

import (
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/history"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/prose"
)

// InReport resolves the references in a report's own text. Those that name no
// version mean the given one, which is older than m in a released erratum.
func (w Writer) InReport(m *metrics.Metrics, earlier history.Releases, version metrics.Version) func(prose.Ref) (prose.Value, error) {
	return func(ref prose.Ref) (prose.Value, error) {
		if ref.Report != "" {
			return prose.Value{}, errors.New("a report's bundle must stand alone, so it cannot quote by report name; remove the name, or record the number in [facts]")
		}
		v := version
		if ref.Version != nil {
			v = *ref.Version
		}
		if v == m.Version {
			return w.Reference(m, ref)
		}
		return w.released(earlier, v, ref, "../")
	}
}

// released shows a reference to a release, and links it to that release's page
// if it has one in this language. Base leads to the report's address.
func (w Writer) released(earlier history.Releases, v metrics.Version, ref prose.Ref, base string) (prose.Value, error) {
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
	if ref.Unit != "" {
		w = w.AsIn(v)
	}
	value, err := w.Reference(release.Metrics, ref)
	value.Href = base + v.Folder() + "/" + value.Href
	if !slices.Contains(release.Languages, w.Lang) {
		value.Href = ""
	}
	return value, err
}
