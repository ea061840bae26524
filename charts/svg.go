package charts

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const defaultID = "chart"

func (d *drawing) inline() string {
	var b strings.Builder
	b.Grow(d.expectedBytes())
	d.writeRoot(&b, "")
	d.writeBody(&b, d.id())
	b.WriteString("</svg>")
	return b.String()
}

func (d *drawing) standalone(css string) string {
	var b strings.Builder
	b.Grow(d.expectedBytes() + len(css) + 400)
	d.writeRoot(&b, fmt.Sprintf(` xmlns="http://www.w3.org/2000/svg" xml:lang="%s" font-family="%s"`,
		d.lang(), fontStack(d.script)))
	writeAll(&b, "\n<style>\n", escapeText(css), "</style>\n")
	fmt.Fprintf(&b, `<rect class="ic-paper" width="%d" height="%d"/>`, d.size().X, d.size().Y)
	d.writeBody(&b, d.id())
	if d.Logo != "" {
		d.writeLogo(&b)
	}
	b.WriteString("</svg>\n")
	return b.String()
}

const logoGap, logoHeight, logoWidth = 10, 32, 200

// writeLogo centres the logo at the foot, where browsers put one without a size of its own in any case. Older drawing programs know only xlink:href.
func (d *drawing) writeLogo(b *strings.Builder) {
	fmt.Fprintf(b, `<image xmlns:xlink="http://www.w3.org/1999/xlink" x="%d" y="%d" width="%d" height="%d" xlink:href="%s"/>`,
		(d.size().X-logoWidth)/2, d.margin+d.y-logoHeight, logoWidth, logoHeight, html.EscapeString(d.Logo))
}

// expectedBytes estimates the length of the SVG, so that its buffer seldom has
// to grow.
func (d *drawing) expectedBytes() int {
	n := 800 + len(d.Title) + len(d.Description)
	for _, l := range d.layers {
		n += 150 + 8*len(l.steps)
	}
	for i := range d.texts {
		n += 45 + len(d.texts[i].text) + len(d.texts[i].detail)
	}
	return n
}

// writeAll does the work of Fprintf, faster, for markup that is long or repeated.
func writeAll(b *strings.Builder, parts ...string) {
	for _, part := range parts {
		b.WriteString(part)
	}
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

// id returns the chart's ID, safe for use in an attribute, a list of ids or a
// url(): other characters than letters, digits, - and _ are written in hex.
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
	if grid := c.cleared(c.grid); len(grid) > 0 {
		writeAll(b, `<path class="ic-grid" d="`, c.pathData(grid, 1), `"/>`)
	}
	if rules := c.cleared(c.rules); len(rules) > 0 {
		writeAll(b, `<path class="ic-zero" d="`, c.pathData(rules, 1), `"/>`)
	}
	var defined [patternCount]bool
	for _, l := range c.layers {
		data := c.pathData(l.steps, l.unit())
		if tip := clean(l.tip); tip != "" {
			writeAll(b, `<path class="`, l.class, `" d="`, data, `"><title>`, escapeText(tip), `</title></path>`)
		} else {
			writeAll(b, `<path class="`, l.class, `" d="`, data, `"/>`)
		}
		if l.pattern == 0 {
			continue
		}
		if !defined[l.pattern] {
			defined[l.pattern] = true
			size, tile := patternTile(l.pattern)
			fmt.Fprintf(b, `<pattern id="%s-p%d" width="%d" height="%[3]d" patternUnits="userSpaceOnUse"><path class="ic-pattern" d="%s"/></pattern>`,
				id, l.pattern, size, tile)
		}
		writeAll(b, `<path fill="url(#`, id, "-p", strconv.Itoa(l.pattern), `)" d="`, data, `"/>`)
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
		writeAll(b, `<g class="`, string(s.role))
		if s.ink != "" {
			writeAll(b, " ", s.ink)
		}
		b.WriteByte('"')
		a := s.anchor
		if c.rightToLeft && s.role.numeric() {
			// Start and end follow the text's direction, not the drawing's.
			b.WriteString(` direction="ltr"`)
			a = end - a
		}
		b.WriteString([...]string{start: `>`, middle: ` text-anchor="middle">`, end: ` text-anchor="end">`}[a])
		for i := range c.texts {
			if t := &c.texts[i]; t.anchor == s.anchor && t.role == s.role && t.ink == s.ink {
				c.writeText(b, t)
			}
		}
		b.WriteString("</g>")
	}
}

func (c *canvas) writeText(b *strings.Builder, t *placed) {
	at := c.project(t.at, 1)
	var digits [20]byte
	b.WriteString(`<text x="`)
	b.Write(strconv.AppendInt(digits[:0], int64(at.X), 10))
	b.WriteString(`" y="`)
	b.Write(strconv.AppendInt(digits[:0], int64(at.Y), 10))
	writeAll(b, `">`, escapeText(t.text))
	if t.detail != "" {
		writeAll(b, ` <tspan>`, escapeText(t.detail), `</tspan>`)
	}
	b.WriteString("</text>")
}

// escapeText makes s the content of an element, in XML and in HTML alike.
func escapeText(s string) string {
	var b strings.Builder
	copied := 0 // b holds s up to here
	for i, c := range s {
		var escaped string
		switch {
		case c == '&':
			escaped = "&amp;"
		case c == '<':
			escaped = "&lt;"
		case c == '>':
			escaped = "&gt;"
		case c < ' ' && c != '\n', c == 0xFFFE, c == 0xFFFF:
			escaped = " "
		case c == utf8.RuneError: // perhaps a byte that is not UTF-8
			escaped = "\ufffd"
		default:
			continue
		}
		writeAll(&b, s[copied:i], escaped)
		_, size := utf8.DecodeRuneInString(s[i:])
		copied = i + size
	}
	if copied == 0 {
		return s
	}
	b.WriteString(s[copied:])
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
