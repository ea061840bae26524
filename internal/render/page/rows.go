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
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/text/prose"
)

// RowsPage is what rows-page.html receives. Of the ReportPage, it has what the notices need, the scope and the day.
type RowsPage struct {
	ReportPage
	Report   rich.Text // its title
	Count    rich.Text // of the rows
	Head     []rich.Text
	Rows     template.HTML
	Excluded bool // some rows are outside where
	Breadth  int  // see exhibit.Table
	Columns  []exhibit.RowColumn
	Voids    rich.Text // may be empty
	Legend   []exhibit.Term
	Table    template.JS // for rows.js
}

// Browsing is the part of a dataset that readers can browse. The languages of a version share it.
type Browsing struct {
	*exhibit.Browsed
	keys, anchors []string // of each row
	ids           prose.IDs
	unworded      func() scriptedRows // see withoutWords
}

// rowsContentID is where the skip link of the page of rows leads.
const rowsContentID = "_content"

// Browse prepares the rows. The result is nil if b is, as it is when no rows are to be shown.
func Browse(b *engine.Browsed, m *metrics.Metrics) *Browsing {
	if b == nil {
		return nil
	}
	browsing := &Browsing{
		Browsed: exhibit.Browse(b, m), ids: prose.IDs{rowsContentID: true, "newer": true, "withdrawn": true},
	}
	browsing.unworded = sync.OnceValue(browsing.withoutWords)
	for row := range b.Rows {
		key := keyOf(b.Key, row)
		browsing.keys = append(browsing.keys, key)
		browsing.anchors = append(browsing.anchors, browsing.ids.Claim(strings.Join(strings.Fields(key), "_")))
	}
	return browsing
}

// keyOf joins a row's cells in the key's columns. Without any, a row goes by its number.
func keyOf(columns []*dataset.Column, row int) string {
	var cells []string
	for _, column := range columns {
		cells = append(cells, column.Cell(row))
	}
	return cmp.Or(strings.Join(cells, " "), strconv.Itoa(row+1))
}

// body writes all the rows, for readers without script. A template would take seconds for it.
func (b *Browsing) body(columns []exhibit.RowColumn) template.HTML {
	var out strings.Builder
	for row, id := range b.anchors {
		out.WriteString(`<tr id="` + html.EscapeString(id) + `"`)
		if b.Excluded.Has(row) {
			out.WriteString(` class="excluded"`)
		}
		key := rich.Plain(b.keys[row]).Link("#" + url.PathEscape(id))
		out.WriteString(`><th scope="row">` + string(key.HTML) + "</th>")
		for _, column := range columns {
			value, start := column.Values[column.Codes[row]], "<td>"
			if value.Void {
				start = `<td class="void">`
			}
			out.WriteString(start + html.EscapeString(value.Text) + "</td>")
		}
		out.WriteString("</tr>\n")
	}
	return template.HTML(out.String())
}

// breadth is that of a table that has each value once.
func breadth(heads []rich.Text, keys []string, columns []exhibit.RowColumn) int {
	cell := func(words ...string) exhibit.Cell { return exhibit.Cell{Text: rich.Plain(strings.Join(words, " "))} }
	t := exhibit.Table{Head: [][]exhibit.Cell{nil}, Body: [][]exhibit.Cell{{cell(keys...)}}}
	for _, head := range heads {
		t.Head[0] = append(t.Head[0], exhibit.Cell{Text: head})
	}
	for _, column := range columns {
		var texts []string
		for _, value := range column.Values {
			texts = append(texts, value.Text)
		}
		t.Body[0] = append(t.Body[0], cell(texts...))
	}
	return t.Breadth()
}

// rowsPage renders the rows beside a report's finished page.
func (p *Report) rowsPage(report ReportPage) []byte {
	r, m, b, columns := p.r, p.manuscript, p.manuscript.Browsing, p.x.RowColumns()
	var key []rich.Text
	for _, column := range b.Key {
		key = append(key, p.x.ColumnName(column.Name))
	}
	v := RowsPage{
		Report: report.Title, Count: r.Locale.Number(strconv.Itoa(b.Rows)), Excluded: b.Excluded.Len() > 0,
		Head: []rich.Text{cmp.Or(rich.JoinWith(rich.Dot, key...), r.say("rows.number"))},
		Rows: b.body(columns), Columns: columns, Table: b.forScript(columns, p.x.CountedCaptions()),
	}
	for _, column := range columns {
		v.Head = append(v.Head, column.Head)
	}
	v.Breadth, v.Voids = breadth(v.Head, b.keys, columns), p.x.Voids()
	v.Legend = p.x.Legend(columns, func(name string) string {
		if entry := m.Spec.Browsed().Columns[name]; entry != nil && r.Locale.Lang == m.Source {
			return entry.Description
		}
		return ""
	})
	v.Draft, v.Version, v.Date, v.Data = report.Draft, report.Version, report.Date, report.Data
	v.ContentID, v.DataDay, v.Scope = rowsContentID, report.DataDay, p.shared.Scope
	v.Appendix.Weight, v.AppendixPage = p.x.WeightOfRows(), toFront+p.appendix.folder
	p.fillHead(&v.ReportPage, rowsKind, r.words.Pair(r.say("rows.title"), report.Title), rich.Text{}, urls.Rows)
	v.Data.Downloads = "../" + v.Data.Downloads
	html := r.execute("rows-page.html", v)
	return bytes.ReplaceAll(html, []byte(` href="`+toFront), []byte(` href="../`)) // as in a credit
}
