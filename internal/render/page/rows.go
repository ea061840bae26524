package page

import (
	"bytes"
	"cmp"
	"html"
	"html/template"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/prose"
)

// RowsPage is what rows-page.html receives. Of the ReportPage, it has what the notices need.
type RowsPage struct {
	ReportPage
	Report   rich.Text // its title
	Count    rich.Text // of the rows
	Head     []rich.Text
	Rows     template.HTML
	Excluded bool // some rows are outside where
}

// Browsing is the part of a dataset that readers can browse. The languages of a version share it.
type Browsing struct {
	*engine.Browsed
	rows func() template.HTML
}

// Browse prepares the rows. The result is nil if b is, as it is when no rows are to be shown.
func Browse(b *engine.Browsed) *Browsing {
	if b == nil {
		return nil
	}
	return &Browsing{b, sync.OnceValue(func() template.HTML { return browsedRows(b) })}
}

// rowsContentID is where the skip link of the page of rows leads.
const rowsContentID = "_content"

// browsedRows writes the table's body. A template would take seconds for it.
func browsedRows(b *engine.Browsed) template.HTML {
	var out strings.Builder
	ids := prose.IDs{rowsContentID: true, "newer": true, "withdrawn": true}
	for row := range b.Rows {
		key := keyOf(b.Key, row)
		id := ids.Claim(strings.Join(strings.Fields(key), "_"))
		out.WriteString(`<tr id="` + html.EscapeString(id) + `"`)
		if b.Excluded.Has(row) {
			out.WriteString(` class="excluded"`)
		}
		out.WriteString(`><th scope="row">` + string(rich.Plain(key).Link("#"+url.PathEscape(id)).HTML) + "</th>")
		for _, column := range b.Others {
			out.WriteString("<td>" + html.EscapeString(column.Cell(row)) + "</td>")
		}
		out.WriteString("</tr>\n")
	}
	return template.HTML(out.String())
}

// keyOf joins a row's cells in the key's columns. Without any, a row goes by its number.
func keyOf(columns []*dataset.Column, row int) string {
	var cells []string
	for _, column := range columns {
		cells = append(cells, column.Cell(row))
	}
	return cmp.Or(strings.Join(cells, " "), strconv.Itoa(row+1))
}

// rowsPage renders the rows beside a report's finished page.
func (p *Report) rowsPage(report ReportPage) []byte {
	r, b := p.r, p.manuscript.Browsing
	labels := func(columns []*dataset.Column) (all []rich.Text) {
		for _, column := range columns {
			all = append(all, cmp.Or(p.x.Labels.Get("terms", column.Name), r.Locale.Literal(column.Name)))
		}
		return all
	}
	key := cmp.Or(rich.JoinWith(rich.Dot, labels(b.Key)...), r.say("rows.number"))
	v := RowsPage{
		Report: report.Title, Count: r.Locale.Number(strconv.Itoa(b.Rows)), Excluded: b.Excluded.Len() > 0,
		Head: append([]rich.Text{key}, labels(b.Others)...), Rows: b.rows(),
	}
	v.Draft, v.Version, v.Date, v.Data = report.Draft, report.Version, report.Date, report.Data
	v.ContentID = rowsContentID
	p.fillHead(&v.ReportPage, rowsKind, r.words.Pair(r.say("rows.title"), report.Title), rich.Text{}, urls.Rows)
	v.Data.Downloads = "../" + v.Data.Downloads
	html := r.execute("rows-page.html", v)
	return bytes.ReplaceAll(html, []byte(` href="`+toFront), []byte(` href="../`)) // as in a credit
}
