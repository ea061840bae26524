package python

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/htmlindex"
)

// A generator makes one random report. It notes each feature that it writes
// into a CSV file in used.
type generator struct {
	*rand.Rand
	used     map[string]bool
	encoding string
	words    []string // the values of the text columns
	hasKey   bool
	columns  string // the table [columns]
	// What expressions may name so far.
	conditions, numbers, groups, members []string
	dates, texts, valued                 []string // expressions of those types, and the names that values may take
	wide                                 []string // groups, for a figure that has the group of columns in by
	joined, survey                       bool
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// sometimes decides whether to use a feature.
func (g *generator) sometimes(n int, feature string) bool {
	use := g.oneIn(n)
	g.used[feature] = g.used[feature] || use
	return use
}

var (
	encodings = []string{"utf-8", "utf-16le", "utf-16be", "gbk", "shift_jis", "windows-1252", "windows-1256", "euc-kr", "big5", "euc-jp"}
	// Each list spells one value in several ways.
	spellings = [][]string{
		{"yes", "Yes", "YES"}, {"no", "NO"}, {"R&D <1>", "r&d <1>"}, {`say "hi", ok;`}, {"two\nlines"}, {"=1+1"}, {"10"}, {"9"}, {"it's"}, {`a\b`},
		{"Straße", "STRASSE", "straße"}, {"Été", "éTÉ", "E\u0301te\u0301"}, {"ΟΔΟΣ", "οδος", "οδοσ"}, {"Да", "ДА", "да"}, {"İz", "i\u0307z"},
		{"ǅ", "ǆ"}, {"ﬁn", "FIN"}, {"Ａ", "ａ"}, {"中文"}, {"はい"}, {"نعم"}, {"예"}, {"😀"}, {"\uff61"}, {"a\u2028b"},
	}
)

func (g *generator) encode(text string) (string, error) {
	codec, _ := htmlindex.Get(g.encoding)
	return codec.NewEncoder().String(text)
}

// chooseWords keeps a few values that the encoding can write.
func (g *generator) chooseWords() {
	for _, i := range g.Perm(len(spellings)) {
		for _, word := range spellings[i] {
			if _, err := g.encode(word); err == nil {
				g.words = append(g.words, word)
			}
		}
		if len(g.words) > 6 {
			return
		}
	}
}

// A dialect is how one CSV file is written.
type dialect struct{ delimiter, decimal, thousands, lineEnd string }

func (g *generator) dialect() dialect {
	d := dialect{pick(g, ",", ",", ";", "\t", "|"), pick(g, ".", ".", ","), pick(g, "", "", "", ",", ".", " ", "'"), pick(g, "\n", "\r\n", "\r")}
	if d.thousands == d.decimal {
		d.thousands = ""
	}
	return d
}

// number writes a cell that is often a half, so that ties are common.
func (g *generator) number(d dialect) string {
	whole := fmt.Sprint(g.IntN(6))
	if g.oneIn(6) {
		whole = fmt.Sprintf("%d%s%03d", 1+g.IntN(20), d.thousands, g.IntN(1000))
		g.used["thousands "+d.thousands] = true
	}
	fraction := pick(g, "", "", "", ".5", ".25", ".05", ".10", ".15", ".5e1", ".25E-1", ".00000000000000000001")
	g.used["decimal "+d.decimal] = g.used["decimal "+d.decimal] || fraction != ""
	return pick(g, "", "", "", "-", "+") + whole + strings.Replace(fraction, ".", d.decimal, 1)
}

// write returns a CSV file, and the settings that it cannot be read without.
func (g *generator) write(t *testing.T, d dialect, rows [][]string) (file, settings string) {
	var lines []string
	if g.sometimes(3, "title") {
		lines = append(lines, `Export of "the survey`, "")
	}
	if len(lines) > 0 && g.sometimes(2, "header_line") {
		settings += "header_line = 3\n"
	}
	var skipped []string
	for _, row := range rows {
		row = slices.Clone(row)
		for i, cell := range row {
			if g.sometimes(12, "padding") {
				cell = " " + cell + " "
			}
			if strings.ContainsAny(cell, "\"\n"+d.delimiter) || g.oneIn(10) {
				cell = pick(g, `"`, ` "`) + strings.NewReplacer(`"`, `""`, "\n", d.lineEnd).Replace(cell) + `"`
			}
			row[i] = cell
		}
		lines = append(lines, strings.Join(row, d.delimiter))
		if g.sometimes(40, "skip_lines") {
			skipped = append(skipped, fmt.Sprint(strings.Count(strings.Join(lines, d.lineEnd), d.lineEnd)+2))
			lines = append(lines, pick(g, "Source: us", `"A note`+d.lineEnd+`in two lines"`+d.delimiter, strings.Repeat("1"+d.delimiter, len(row)-1)+"1"))
		}
		if g.sometimes(15, "empty row") {
			lines = append(lines, pick(g, "", d.delimiter+d.delimiter, " "))
		}
	}
	if skipped != nil {
		settings += "skip_lines = [" + strings.Join(skipped, ", ") + "]\n"
	}
	text := strings.Join(lines, d.lineEnd) + pick(g, "", d.lineEnd)
	if strings.HasPrefix(g.encoding, "utf") && g.sometimes(2, "BOM") {
		text = "\ufeff" + text
	} else if g.encoding != "utf-8" {
		settings += fmt.Sprintf("encoding = %q\n", g.encoding)
	}
	if d.delimiter == "|" {
		settings += "delimiter = \"|\"\n"
	}
	if d.thousands != "" {
		settings += fmt.Sprintf("thousands = %q\n", d.thousands)
	}
	if d.decimal == "," && g.oneIn(2) {
		settings += "decimal = \",\"\n"
	}
	g.used["delimiter "+d.delimiter], g.used["line end "+d.lineEnd], g.used[g.encoding] = true, true, true
	file, err := g.encode(text)
	if err != nil {
		t.Fatal(err)
	}
	return file, settings
}

func (g *generator) dataset(t *testing.T) (file, settings string) {
	d, blanks := g.dialect(), []string{""}
	if g.sometimes(3, "missing") {
		blanks, settings = []string{"", "NA", "na"}, "missing = [\"NA\"]\n"
	}
	if g.sometimes(3, "weight") {
		settings += "weight = \"w\"\n"
	} else if !g.oneIn(3) {
		g.survey = true
		settings += fmt.Sprintf("survey = { weight = %q%s%s }\n", pick(g, "sw", "sw", "w", "halved"),
			pick(g, "", ", strata = 'k2'", ", strata = 'merged'"), pick(g, "", ", cluster = 'psu'", ", cluster = 'The C'"))
	}
	if g.oneIn(8) {
		settings += "min_base = 3\n"
	}
	g.hasKey = !g.oneIn(4)
	if g.hasKey {
		settings += pick(g, "key = \"id\"\n", "key = [\"y\", \"id\"]\n")
	}
	maybe := func(cell string) string {
		if g.sometimes(6, "empty cell") {
			return pick(g, blanks...)
		}
		return cell
	}
	format := pick(g, dateFormats...)
	g.columns = fmt.Sprintf(`[columns]
		day = { date = %q }
		price = { strip = ["$", "%%", " p"], missing = [-9] }
		several = { separator = ";" }
		month = { fill_down = true }
		psu = { match_case = true }
		twice = { position = 2, description = "The second of its name." }
		"q*" = { missing = [9], strip = ["~"] }
		q2 = { missing = [3, 9] }
		q3 = { missing = [], strip = [] }
	`, format[0])
	rows := [][]string{{"ID", "w", "a", "B", "the c", "x", "y", "n", "url", "unused", "day", "end", "price", "several", "twice", "twice", "q1", "Q2", "q3", "k1", "k2", "sw", "psu", "month"}}
	for i := range pick(g, 1, 4, 8, 16, 16, 40, 64, 65, 80, 300) {
		rows = append(rows, []string{
			fmt.Sprint(pick(g, g.words...), "#", i), pick(g, "0", "1", "1", "2", "7", "1000000000000"),
			maybe(pick(g, g.words...)), maybe(pick(g, g.words...)), pick(g, g.words...),
			maybe(g.number(d)), g.number(d), maybe(pick(g, "1", "2", "3", "10", "-4")), maybe("https://example.org/?a&b"), "n/a",
			maybe(g.day(format[1])), g.day("2006-01-02"), maybe(g.price(d)), maybe(pick(g, g.words...) + pick(g, "", ";", "; "+pick(g, g.words...), ` (x; [y]); z(`, `; "x; ""y""" ;"z`)), "text", pick(g, "1", "2"),
			maybe(pick(g, "1", "2", "9")), pick(g, "2", "3", "~4"), maybe(pick(g, "1", "10", "0", "9")), maybe(pick(g, "p", "P", "q", "r")), pick(g, "1", "2"),
			strings.TrimPrefix(g.number(d), "-"), pick(g, "a", "A", "b", "c", "d"), maybe(pick(g, "", "Jan", "Feb", "Mar", "Apr")),
		})
	}
	file, more := g.write(t, d, rows)
	return file, settings + more
}

// dateFormats pairs each with Go's way to write it.
var dateFormats = [][2]string{{"%Y-%m-%d", "2006-01-02T15:04:05Z"}, {"%d/%m/%Y", "2/1/2006"}, {"%b %d, %Y", "Jan 2, 2006 3:04 PM"}, {"%d %B %Y", "02 January 2006"}, {"%Y%m%d", "20060102"}, {"%m.%Y", "01.2006"}}

// day is near the turn of a year, and a leap day.
func (g *generator) day(layout string) string {
	return g.inDigits(time.Date(2019, 12, 20+g.IntN(80), 15, 0, 0, 0, time.UTC).Format(layout))
}

func (g *generator) price(d dialect) string {
	return g.inDigits(pick(g, "$"+g.number(d), "-$4", g.number(d)+"%", "3 p", "-9", d.decimal+"5", "-"+d.decimal+"25"))
}

// inDigits sometimes writes a text in other digits than ASCII's.
func (g *generator) inDigits(text string) string {
	if !strings.HasPrefix(g.encoding, "utf") || !g.sometimes(4, "other digits") {
		return text
	}
	zero := pick(g, '０', '٠', '۰')
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return zero + r - '0'
		} else if r == '-' {
			return '−'
		}
		return r
	}, text)
}

// joinedTable lacks some keys, and has a row without one.
func (g *generator) joinedTable(t *testing.T) (file, settings string) {
	d := g.dialect()
	rows := [][]string{{"the key", "part", "region", "size", "since"}, {"", "1", "none", "1", ""}}
	compound := g.sometimes(2, "compound join")
	for i, key := range []string{"P", "q", "p", "s"} {
		if i != 2 || compound {
			rows = append(rows, []string{key, fmt.Sprint(1 + i/2), pick(g, pick(g, g.words...), "gone"), pick(g, g.number(d), "$"+g.number(d), ""), g.day("2.1.2006")})
		}
	}
	file, settings = g.write(t, d, rows)
	g.columns += `"j.region" = { missing = ["gone"] }
		"j.si*" = { strip = ["$"], date = "%d.%m.%Y" }
	`
	return file, settings + "as = 'j'\nunmatched = 'unknown'\njoin = { k1 = 'the key'" + map[bool]string{true: ", K2 = 'part'"}[compound] + " }\n"
}

func (g *generator) sideTable(t *testing.T) (file, settings string) {
	d := g.dialect()
	rows := [][]string{{"name", "col", "word", "limit", "the link", "kind", "from"}}
	for i := range 1 + g.IntN(4) {
		rows = append(rows, []string{
			fmt.Sprint("m", i), pick(g, "a", "b", "THE C"), pick(g, pick(g, g.words...), pick(g, g.words...), ""),
			pick(g, g.number(d), g.number(d), ""), pick(g, "", "https://example.org/"), []string{"Main", "other"}[i%2], pick(g, g.day("2006-01-02"), ""),
		})
	}
	return g.write(t, d, rows)
}
