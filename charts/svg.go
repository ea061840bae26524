package charts

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"
)

func (d *drawing) inline() string {
	var b strings.Builder
	d.writeRoot(&b, "")
	d.writeBody(&b)
	b.WriteString("</svg>")
	return b.String()
}

func (d *drawing) standalone(css string) string {
	var b strings.Builder
	d.writeRoot(&b, fmt.Sprintf(` xmlns="http://www.w3.org/2000/svg" xml:lang="%s" font-family="%s"`,
		d.lang(), scriptFonts[d.script]+latinFonts))
	fmt.Fprintf(&b, "\n<style>\n%s</style>\n", escapeText(css))
	fmt.Fprintf(&b, `<rect class="ic-paper" width="%d" height="%d"/>`, d.size().X, d.size().Y)
	d.writeBody(&b)
	if d.Logo != "" {
		d.writeLogo(&b)
	}
	b.WriteString("</svg>\n")
	return b.String()
}

const logoGap, logoHeight, logoWidth = 10, 32, 200

// writeLogo centres the logo at the foot, since browsers centre a picture without a size of its own in any case. Older
// drawing programs know only xlink:href.
func (d *drawing) writeLogo(b *strings.Builder) {
	fmt.Fprintf(b,
		`<image xmlns:xlink="http://www.w3.org/1999/xlink" x="%d" y="%d" width="%d" height="%d" xlink:href="%s"/>`,
		(d.size().X-logoWidth)/2, d.margin+d.y-logoHeight, logoWidth, logoHeight, html.EscapeString(d.Logo))
}

// writeRoot opens the svg element and names it.
func (d *drawing) writeRoot(b *strings.Builder, attributes string) {
	id, description := d.id(), ""
	if d.Describe != nil {
		description = clean(d.Describe(d.drawnKind))
	}
	direction := "ltr"
	if d.RightToLeft {
		direction = "rtl"
	}
	fmt.Fprintf(b,
		`<svg%s class="imprint-chart" role="img" lang="%s" direction="%s" viewBox="0 0 %d %d" width="%[4]d" height="%[5]d" aria-labelledby="%s-t"`,
		attributes, d.lang(), direction, d.size().X, d.size().Y, id)
	if description != "" {
		fmt.Fprintf(b, ` aria-describedby="%s-d"`, id)
	}
	fmt.Fprintf(b, `><title id="%s-t">%s</title>`, id, escapeText(clean(d.Title)))
	if description != "" {
		fmt.Fprintf(b, `<desc id="%s-d">%s</desc>`, id, escapeText(description))
	}
}

func (d *drawing) lang() string { return html.EscapeString(clean(d.Language)) }

// id returns the chart's ID, safe for use in an attribute, a list of ids or a
// url(): other characters than letters, digits, - and _ are written in hex.
func (d *drawing) id() string {
	var b strings.Builder
	for _, c := range d.ID {
		if unicode.In(c, unicode.L, unicode.M, unicode.N) || c == '-' || c == '_' {
			b.WriteRune(c)
		} else {
			fmt.Fprintf(&b, "_%x_", c)
		}
	}
	return b.String()
}

func (d *drawing) writeBody(b *strings.Builder) {
	if grid := d.clearOfText(d.grid); len(grid) > 0 {
		fmt.Fprintf(b, `<path class="ic-grid" d="%s"/>`, d.pathData(grid, 1))
	}
	if rules := d.clearOfText(d.rules); len(rules) > 0 {
		fmt.Fprintf(b, `<path class="ic-zero" d="%s"/>`, d.pathData(rules, 1))
	}
	var defined [patternCount]bool
	for _, l := range d.layers {
		data := d.pathData(l.steps, l.unit())
		if tip := clean(l.tip); tip != "" {
			fmt.Fprintf(b, `<path class="%s" d="%s"><title>%s</title></path>`, l.class, data, escapeText(tip))
		} else {
			fmt.Fprintf(b, `<path class="%s" d="%s"/>`, l.class, data)
		}
		if l.pattern == 0 {
			continue
		}
		if !defined[l.pattern] {
			defined[l.pattern] = true
			tile := patternTiles[l.pattern]
			fmt.Fprintf(b,
				`<pattern id="%s-p%d" width="%d" height="%[3]d" patternUnits="userSpaceOnUse"><path class="ic-pattern" d="%s"/></pattern>`,
				d.id(), l.pattern, tile.size, tile.path)
		}
		fmt.Fprintf(b, `<path fill="url(#%s-p%d)" d="%s"/>`, d.id(), l.pattern, data)
	}
	d.writeTexts(b)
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
			if (style{t.role, t.ink, t.anchor}) == s {
				c.writeText(b, t)
			}
		}
		b.WriteString("</g>")
	}
}

func (c *canvas) writeText(b *strings.Builder, t placed) {
	at := c.project(t.at, 1)
	fmt.Fprintf(b, `<text x="%d" y="%d">%s`, at.X, at.Y, escapeText(t.text))
	if t.detail != "" {
		fmt.Fprintf(b, ` <tspan>%s</tspan>`, escapeText(t.detail))
	}
	b.WriteString("</text>")
}

var entities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// escapeText makes s the content of an element, in XML and in HTML alike.
// Characters that XML forbids become spaces, and bytes that are not UTF-8 become U+FFFD.
func escapeText(s string) string {
	return entities.Replace(strings.Map(func(c rune) rune {
		if c < ' ' && c != '\n' || c == 0xFFFE || c == 0xFFFF {
			return ' '
		}
		return c
	}, s))
}

const latinFonts = "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', 'Noto Sans', Arial, sans-serif"

// scriptFonts go before latinFonts, so that Japanese does not get Chinese
// glyph forms from a viewer that ignores the language.
var scriptFonts = map[string]string{
	"Hans": "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'Noto Sans SC', ",
	"Hant": "'PingFang TC', 'Microsoft JhengHei', 'Noto Sans CJK TC', 'Noto Sans TC', ",
	"Jpan": "'Hiragino Sans', 'Yu Gothic', 'Noto Sans CJK JP', 'Noto Sans JP', ",
	"Kore": "'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', 'Noto Sans KR', ",
	"Arab": "'Segoe UI', 'Noto Sans Arabic', 'Geeza Pro', ",
}
