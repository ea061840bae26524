package charts

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"
)

const defaultID = "chart"

func (d *drawing) inline() string {
	var b strings.Builder
	d.writeRoot(&b, "")
	d.writeBody(&b, d.id())
	b.WriteString("</svg>")
	return b.String()
}

func (d *drawing) standalone(css string) string {
	var b strings.Builder
	d.writeRoot(&b, fmt.Sprintf(` xmlns="http://www.w3.org/2000/svg" xml:lang="%s" font-family="%s"`,
		d.lang(), fontStack(d.script)))
	fmt.Fprintf(&b, "\n<style>\n%s</style>\n", escapeText(css))
	fmt.Fprintf(&b, `<rect class="ic-paper" width="%d" height="%d"/>`, d.size().X, d.size().Y)
	d.writeBody(&b, d.id())
	b.WriteString("</svg>\n")
	return b.String()
}

// writeRoot opens the svg element and names it.
func (d *drawing) writeRoot(b *strings.Builder, attributes string) {
	id, description := d.id(), clean(d.Description)
	direction := "ltr"
	if d.RightToLeft {
		direction = "rtl"
	}
	fmt.Fprintf(b, `<svg%s class="imprint-chart" role="img" lang="%s" direction="%s" viewBox="0 0 %d %d" width="%[4]d" height="%[5]d" aria-labelledby="%s-t"`,
		attributes, d.lang(), direction, d.size().X, d.size().Y, id)
	if description != "" {
		fmt.Fprintf(b, ` aria-describedby="%s-d"`, id)
	}
	fmt.Fprintf(b, `><title id="%s-t">%s</title>`, id, escapeText(clean(d.Title)))
	if description != "" {
		fmt.Fprintf(b, `<desc id="%s-d">%s</desc>`, id, escapeText(description))
	}
}

func (d *drawing) lang() string { return html.EscapeString(cmp.Or(clean(d.Language), "und")) }

// id spells out the characters of the chart's ID that would end an attribute,
// a list of ids or a url().
func (d *drawing) id() string {
	var b strings.Builder
	for _, c := range cmp.Or(d.ID, defaultID) {
		if unicode.In(c, unicode.L, unicode.M, unicode.N) || c == '-' || c == '_' {
			b.WriteRune(c)
		} else {
			fmt.Fprintf(&b, "_%x_", c)
		}
	}
	return b.String()
}

func (c *canvas) writeBody(b *strings.Builder, id string) {
	if grid := c.clearedGrid(); len(grid) > 0 {
		fmt.Fprintf(b, `<path class="ic-grid" d="%s"/>`, c.pathData(grid))
	}
	var defined [patternCount]bool
	for _, l := range c.layers {
		data := c.pathData(l.steps)
		fmt.Fprintf(b, `<path class="%s" d="%s"/>`, l.class, data)
		if l.pattern == 0 {
			continue
		}
		if !defined[l.pattern] {
			defined[l.pattern] = true
			size, tile := patternTile(l.pattern)
			fmt.Fprintf(b, `<pattern id="%s-p%d" width="%d" height="%[3]d" patternUnits="userSpaceOnUse"><path class="ic-pattern" d="%s"/></pattern>`,
				id, l.pattern, size, tile)
		}
		fmt.Fprintf(b, `<path fill="url(#%s-p%d)" d="%s"/>`, id, l.pattern, data)
	}
	c.writeTexts(b)
}

// writeTexts groups the lines that share their attributes.
func (c *canvas) writeTexts(b *strings.Builder) {
	type style struct {
		role   role
		ink    string
		anchor anchor
	}
	var styles []style
	for _, t := range c.texts {
		if s := (style{t.role, t.ink, t.anchor}); !slices.Contains(styles, s) {
			styles = append(styles, s)
		}
	}
	for _, s := range styles {
		fmt.Fprintf(b, `<g class="%s"`, strings.TrimSpace(string(s.role)+" "+s.ink))
		a := s.anchor
		if c.rightToLeft && s.role.numeric() {
			// Start and end follow the text's direction, not the drawing's.
			b.WriteString(` direction="ltr"`)
			a = end - a
		}
		b.WriteString([...]string{start: `>`, middle: ` text-anchor="middle">`, end: ` text-anchor="end">`}[a])
		for _, t := range c.texts {
			if s != (style{t.role, t.ink, t.anchor}) {
				continue
			}
			at := c.project(t.at)
			fmt.Fprintf(b, `<text x="%d" y="%d">%s`, at.X, at.Y, escapeText(t.text))
			if t.detail != "" {
				fmt.Fprintf(b, ` <tspan>%s</tspan>`, escapeText(t.detail))
			}
			b.WriteString("</text>")
		}
		b.WriteString("</g>")
	}
}

// escapeText makes s the content of an element, in XML and in HTML alike.
func escapeText(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for _, c := range s {
		switch {
		case c == '&':
			b.WriteString("&amp;")
		case c == '<':
			b.WriteString("&lt;")
		case c == '>':
			b.WriteString("&gt;")
		case c < ' ' && c != '\n', c == 0xFFFE, c == 0xFFFF:
			b.WriteByte(' ')
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

// fontStack names a script's fonts, so that Japanese does not get Chinese
// glyph forms from a viewer that ignores the language.
func fontStack(script string) string {
	const latin = "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', 'Noto Sans', Arial, "
	own := ""
	switch script {
	case "Hans":
		own = "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'Noto Sans SC', "
	case "Hant":
		own = "'PingFang TC', 'Microsoft JhengHei', 'Noto Sans CJK TC', 'Noto Sans TC', "
	case "Jpan":
		own = "'Hiragino Sans', 'Yu Gothic', 'Noto Sans CJK JP', 'Noto Sans JP', "
	case "Kore":
		own = "'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', 'Noto Sans KR', "
	case "Arab":
		own = "'Segoe UI', 'Noto Sans Arabic', 'Geeza Pro', "
	}
	return own + latin + "sans-serif"
}
