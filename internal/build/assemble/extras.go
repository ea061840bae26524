package assemble

import (
	"context"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/chromium"
	"github.com/imprint/imprint/internal/render/page"
)

// addExtras adds the PDF files and cards that a browser makes of a release's finished pages.
func (m *maker) addExtras(ctx context.Context) {
	if m.purpose != Release || len(m.Config.Extras) == 0 || m.Problems.Failed() {
		return
	}
	pos := m.Config.Pos("extras")
	browser, err := chromium.Find(m.Browser)
	if m.Problems.Add(pos, err) {
		return
	}
	m.addBesidePages(func(p *page.Report, problems *diag.List) map[string][]byte {
		made := map[string][]byte{}
		for _, name := range m.Config.Extras {
			var err error
			if name == urls.PDF {
				made[name], err = browser.PDF(ctx, p.ForPrint(), p.Work.URL, p.Work.Date)
			} else {
				made[name], err = browser.Card(ctx, p.ForCard(), p.Work.URL)
			}
			if err != nil {
				problems.Add(pos, fmt.Errorf("%s/%s of %s cannot be made: %w", p.Work.Language, name, m.Report, err))
				break
			}
		}
		return made
	})
}
