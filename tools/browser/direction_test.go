//go:build browser

package browser

import (
	"fmt"
	"slices"
	"testing"
)

// A passage is a number, date or piece of code on an Arabic page.
type passage struct {
	Kind, Place, Text, Within string
	Ordered                   bool // its characters lie in the right order on the screen
}

func disordered(b tab) []string {
	var faults []string
	for _, p := range probe[[]passage](b, "direction") {
		if !p.Ordered {
			faults = append(faults, fmt.Sprintf("%s in %s: %q in %q", p.Kind, p.Place, p.Text, p.Within))
		}
	}
	return faults
}

func TestArabicOrder(t *testing.T) {
	for _, s := range []*site{flagship, stress} {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			b := newTab(t, phone)
			for _, name := range s.pages(t, "ar") {
				b.open(s.url(name)).unfold()
				for _, width := range []int{phone, desktop} {
					b.resize(width)
					none(t, fmt.Sprintf("%s at %d px", name, width), disordered(b))
				}
			}
		})
	}

	// The check means something only if the page holds every kind in every
	// place, and if each goes wrong without its protection.
	t.Run("planted", func(t *testing.T) {
		t.Parallel()
		b := newTab(t, desktop).open(stress.url(shapes("ar")))
		found := probe[[]passage](b, "direction")
		b.open(stress.planted(t, shapes("ar"), `[\x{2066}-\x{2069}\x{200e}]| dir(ection)?="ltr"|</?bdi[^>]*>`, "").url(shapes("ar")))
		unprotected := disordered(b)
		// A written date is right by nature, until something forces it the other way.
		forced := disordered(b.restyle(`p, td, text { direction: ltr; unicode-bidi: bidi-override; white-space: nowrap }`))
		for _, place := range []string{"prose", "table", "chart"} {
			for _, kind := range []string{"range", "ISO date", "open range", "negative", "percentage", "fraction", "value with fraction", "code", "written date"} {
				if !slices.ContainsFunc(found, func(p passage) bool { return p.Kind == kind && p.Place == place }) {
					t.Errorf("the stress site has no %s in %s", kind, place)
				}
			}
			for _, kind := range []string{"range", "open range", "negative", "value with fraction", "code"} {
				caught(t, kind+" in "+place, unprotected)
			}
			caught(t, "written date in "+place, forced)
		}
		// These go wrong only after an Arabic word.
		caught(t, "ISO date in prose", unprotected)
		caught(t, "percentage in prose", unprotected)
	})
}
