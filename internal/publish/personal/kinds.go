package personal

import (
	"net"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// The kinds that Judge tells from the rest.
const (
	names       = "people's names"
	coordinates = "exact coordinates"
	freeText    = "free text"
	// Refusals is no private value, but a sign of rows that must not be published.
	Refusals = "the answers of people who did and did not consent"
)

// kinds lists what is looked for, in order.
var kinds = []struct {
	name  string
	holds func(*Column) bool
}{
	{"e-mail addresses", func(c *Column) bool { return c.mailLine > 0 }},
	{"network addresses", func(c *Column) bool { return c.most(0.6, isNetworkAddress) }},
	{"telephone numbers", (*Column).holdsTelephones},
	{"birth dates", func(c *Column) bool { return birthName().MatchString(c.words()) && c.most(0.6, date().MatchString) }},
	{names, (*Column).holdsNames},
	{"postal addresses or numbers of documents", func(c *Column) bool { return recordName().MatchString(c.words()) && c.isVaried() }},
	{coordinates, (*Column).holdsCoordinates},
	{Refusals, (*Column).holdsRefusals},
	{freeText, (*Column).holdsFreeText},
}

func (c *Column) kind() string {
	for _, kind := range kinds {
		if kind.holds(c) {
			return kind.name
		}
	}
	return ""
}

// What columns are called.
var (
	telephoneName = pattern.Lazy(`\b(?:(?:tele|cell)?phone|tel|mobile|contact|fax|whatsapp|telefon\w*)\b|t[eé]l[eé](?:phone|fono)|电话|電話|手机|手機|携帯|هاتف|جوال`)
	birthName     = pattern.Lazy(`\b(?:birth(?:day|date)?|born|dob|naissance|nacimiento|geburts\w+)\b|生日|出生|生年月日|ميلاد`)
	personName    = pattern.Lazy(`\b(?:first|last|full|given|family|middle|maiden|nick|user|your|respondent|participant|patient|student|employee|customer|contact|person)(?: s)? ?name\b|` +
		`\b(?:surname|forename|vorname|nachname|apellidos?)\b|prénom|姓名|氏名|お名前|^姓$|الاسم (?:الكامل|الأول|الثلاثي)|اسم العائلة`)
	bareName    = pattern.Lazy(`^(?:names?|nom|nombre|nome|respondent|participant|名字|名前|الاسم|اسم)$`)
	recordName  = pattern.Lazy(`\b(?:(?:home|street|postal|mailing) address|passport|ssn|social security|national id|iban)\b|^address\b|住所|住址|^地址|身份证|マイナンバー|رقم الهوية`)
	degreesName = pattern.Lazy(`\b(?:lat|latitude|lon|long|lng|longitude|gps)\b|[纬经緯経經]度|خط (?:العرض|الطول)`)
	consentName = pattern.Lazy(`\bconsent|\bagreed? to (?:participate|take part)|einwilligung|知情同意|同意书|同意書|الموافقة على المشاركة`)
	textName    = pattern.Lazy(`\b(?:comments?|feedback|remarks?|free ?text|open ?ended|verbatim|specify|anything else)\b|意见|意見|留言|自由記述|コメント|تعليق`)
)

// What their cells look like.
var (
	mailAddress = pattern.Lazy(`[^\s@/]@[\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,}`)
	anyNumber   = pattern.Lazy(`^\+?(?:[ ().-]{0,2}[0-9]){7,15}$`)
	// telephone is a number that needs no heading: an international one, or one as America, China or a trunk prefix has it.
	telephone = pattern.Lazy(`^(?:\+[1-9](?:[ ()-]{0,2}[0-9]){7,14}|(?:\([0-9]{3}\) ?|[0-9]{3}[ .-])[0-9]{3}[.-][0-9]{4}|1[3-9][0-9][ -]?[0-9]{4}[ -]?[0-9]{4}|07[0-9]{9}|0[1-9][0-9]{0,3}[ -][0-9]{3,4}[ -]?[0-9]{3,4})$`)
	date      = pattern.Lazy(`^[0-9]{8}$|[0-9]{1,4}[/.年-] ?[0-9]{1,2}[/.月-] ?[0-9]|[0-9].*\pL{3}.*[0-9]{2}|\pL{3}.* [0-9]+,? [0-9]{4}`)
	degrees   = pattern.Lazy(`^[+-]?[0-9]{1,3}[.,][0-9]{4,}$`)
	point     = pattern.Lazy(`^(?:POINT ?)?\(?[+-]?[0-9]{1,3}\.[0-9]{4,}[,; ] ?[+-]?[0-9]{1,3}\.[0-9]{4,}`)
	fullName  = pattern.Lazy(`^\p{Lu}[\pL'’.-]*,?(?: \p{Lu}[\pL'’.-]*){1,2}$`)
)

func isNetworkAddress(cell string) bool {
	_, ipErr := netip.ParseAddr(cell)
	_, macErr := net.ParseMAC(cell)
	return ipErr == nil || macErr == nil && strings.ContainsAny(cell, ":-")
}

func (c *Column) holdsTelephones() bool {
	return c.most(0.8, telephone().MatchString) || telephoneName().MatchString(c.words()) && c.most(0.5, isDialled)
}

// isDialled tells a telephone number from an amount, as of subscriptions, by its marks or its length.
func isDialled(cell string) bool {
	return anyNumber().MatchString(cell) && (len(cell) > 9 || strings.ContainsAny(cell, "+- ") || cell[0] == '0')
}

func (c *Column) holdsNames() bool {
	switch name := c.words(); {
	case personName().MatchString(name):
		return c.most(0.5, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) })
	case bareName().MatchString(name):
		return c.most(0.8, fullName().MatchString) || c.most(0.3, startsLikeName)
	}
	return len(c.values) > 2 && c.most(0.5, func(cell string) bool {
		return startsLikeName(cell) && (strings.Contains(cell, " ") || cell[0] >= utf8.RuneSelf)
	})
}

func (c *Column) holdsCoordinates() bool {
	return c.most(0.6, point().MatchString) || degreesName().MatchString(c.words()) && c.most(0.6, degrees().MatchString)
}

// IsOnConsent reports whether a column of this name records who consented.
func IsOnConsent(name string) bool { return consentName().MatchString((&Column{Name: name}).words()) }

func (c *Column) holdsRefusals() bool {
	return IsOnConsent(c.Name) && len(fold.NewSet(c.values...)) > 1
}

func (c *Column) holdsFreeText() bool {
	hasWords := func(least int) func(string) bool { return func(cell string) bool { return countWords(cell) >= least } }
	if textName().MatchString(c.words()) {
		return c.most(0.3, hasWords(2)) && (c.isVaried() || len(c.values) > 20)
	}
	isList := func(cell string) bool { return strings.Count(cell, ";")+strings.Count(cell, "|") > 0 } // of several answers
	return len(c.values) > 2 && c.isVaried() && c.most(0.5, hasWords(6)) && !c.most(0.5, isList)
}

// countWords takes two characters of a script without spaces for a word.
func countWords(text string) int {
	unspaced := 0
	for _, r := range text {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			unspaced++
		}
	}
	return len(strings.Fields(text)) + unspaced/2
}
