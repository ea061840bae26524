package quote

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/prose"
)

// An Edition is an earlier release, as later ones refer to it.
type Edition struct {
	Date      string
	Metrics   *metrics.Metrics // nil if its files were removed
	Withdrawn bool
	Languages []string // those that it has a page in
}

// History holds a report's earlier releases.
type History map[metrics.Version]Edition

// Versions lists the releases, oldest first.
func (h History) Versions() []metrics.Version {
	return slices.SortedFunc(maps.Keys(h), metrics.Version.Compare)
}

// Before returns the newest metrics that are older than a version, or nil.
func (h History) Before(version metrics.Version) *metrics.Metrics {
	for _, v := range slices.Backward(h.Versions()) {
		if v.Compare(version) < 0 && h[v].Metrics != nil {
			return h[v].Metrics
		}
	}
	return nil
}

// ErrRemoved is the cause when a reference needs a release that was removed.
var ErrRemoved = errors.New("was withdrawn and its files removed; take the reference out")

// InReport resolves the references in a report's own text. Those that name no
// version mean the given one, which is older than m in a released erratum.
func (w Writer) InReport(m *metrics.Metrics, history History, version metrics.Version) func(prose.Ref) (prose.Value, error) {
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
		return w.earlier(history, v, ref, "../")
	}
}

// earlier shows a reference to a release, and links it to that release's page
// if it has one in this language. Base leads to the report's address.
func (w Writer) earlier(history History, v metrics.Version, ref prose.Ref, base string) (prose.Value, error) {
	edition, ok := history[v]
	if !ok {
		var versions []string
		for _, v := range history.Versions() {
			versions = append(versions, v.String())
		}
		return prose.Value{}, diag.Unknown("release", v.String(), versions)
	}
	if edition.Metrics == nil {
		return prose.Value{}, fmt.Errorf("version %s %w", v, ErrRemoved)
	}
	value, err := w.Reference(edition.Metrics, ref)
	value.Href = base + v.Folder() + "/" + value.Href
	if !slices.Contains(edition.Languages, w.Lang) {
		value.Href = ""
	}
	return value, err
}
