package mistranslation

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/text/prose"
)

func TestFind(t *testing.T) {
	const list, table = "- One.\n- Two.\n- Three.", "| A |\n|-|\n| X |\n| Y |"
	for _, c := range [][4]string{
		{"en zh", "We asked 100,000 people.", "我们询问了 10万 人。", ""},
		{"en zh", "We asked 100,000 people.", "我们询问了十万人。", ""},
		{"en zh", "We asked 100,000 people.", "我们询问了 100万 人。", `number has the number "100万" where the source has "100,000"`},
		{"en ja", "It has 120 million, or 12,500.", "1億2000万、または1万2,500です。", ""},
		{"en zh", "In 2026 there were 25.", "二〇二六年有二十五个。", ""},
		{"zh en", "共 3.5 万个，2025 年 7 月。", "There were 35,000 in July 2025.", ""},
		{"zh en", "共 3.5 万个。", "There were 3,500.", "number has"},
		{"en de", "It cost 1,500.25 for 1.2 million.", "Es kostete 1.500,25 für 1,2 Millionen.", ""},
		{"en de", "It was for 1.2 million.", "Es war für 1,2 Milliarden.", "number has"},
		{"en de", "It weighs 1.5 kg.", "Es wiegt 1.500 kg.", "number has"},
		{"en de", "It was on 2026-10-28.", "Es war am 28.10.2026.", ""},
		{"en fr", "It has 100,000 rows, in 2024 100 more.", "Il a 100 000 lignes, en 2024 100 de plus.", ""},
		{"en fr", "There were 3 waves.", "Il y eut trois vagues.", ""},
		{"en fr", "There were 3 waves.", "Il y eut quatre vagues.", `number lacks the number "3"`},
		{"en ru", "It has 1.2 million.", "Там 1,2 млн.", ""},
		{"en ar", "It has 1,264.5 in 2 groups of 3.", "فيه ١٬٢٦٤٫٥ في مجموعتين من ثلاثة.", ""},
		{"en ar", "It has 5,000.", "فيه 5 آلاف.", ""},
		{"en ar", "It follows RFC 9309.", "يتبع RFC 9390.", "number has"},
		{"en zh", "Top 100, and again the top 100.", "前 100 名。", ""},
		{"en zh", "Top 100, and again the top 100.", "前 100 名，再看前 200 名。", `number has the number "200"`},
		{"en zh", `It is {{"50%"}}.`, `是 {{"60%"}}。`, "number has"},
		{"en zh", "It is {{by.2024}}.", "是 {{by.2024}}，共 7 个。", ""},
		{"en fr", "It was -5 degrees.", "Il faisait 5 degrés.", `number has the number "5" where the source has "-5"`},
		{"en zh", "It was −5, in 2019-2020, for COVID-19.", "为-5，在 2019 - 2020 年，因 COVID-19。", ""},
		{"en fr", "It took 1 day for a reply.", "Il a fallu 7 jours pour une réponse.", "number has"},
		{"en ja", "It took 1 day for two replies.", "2件の返信に一日かかりました。", ""},
		{"en ar", "It took 2 days for staff.", "انتظرنا الموظفين 9 أيام.", "number has"},
		{"en fr", "It is 2.5 billion.", "C’est 2,5 billions.", "number has"},
		{"en ru", "It is 3 million.", "Это 3 млрд.", "number has"},
		{"en fi", "It is 3 million.", "Se on 3 miljoonaa.", ""},
		{"en ko", "It is 30,000.", "3만입니다.", ""},
		{"en hi", "It is 100,000.", "यह 1 लाख है।", ""},
		{"en fr", "At 5 pm, in the 1990s, the 19th century and 2019–20.", "À 17 h, dans les années 90, au XIXe siècle et en 2019-2020.", ""},
		{"en zh", "It is between 2 and 3 million.", "在200万至300万之间。", ""},
		{"en ar", "It has 2,000.", "فيه ألفي نطاق.", ""},
		{"en de", "It is a 5-point scale.", "Die Skala ist fünfstufig.", ""},
		{"en ja", "They are after rank 1,000.", "1,001位以下です。", ""},
		{"en ja", "They are 18 or older.", "19歳以上です。", "number has"},
		{"en ja", "They are after rank 1,000.", "1,001位より後です。", "number has"},

		{"en zh", "See [this](https://a.org/x).", "见[此处](https://a.org/y)。", `link has the link "https://a.org/y"`},
		{"en zh", "See https://a.org/x.", "见别处。", `link lacks the link "https://a.org/x"`},
		{"en zh", "See [this](/en/guides/g/) and [that](../g/en.md).", "见[此](/zh/guides/g/)及[彼](../g/zh.md)。", ""},
		{"en zh", "Write to a@b.org.", "写信给 a@c.org。", `link has the link "a@c.org"`},
		{"en fr", "See [this](#safety) and [that](#id).", "Voir [ceci](#sécurité) et [cela](#id).", ""},
		{"en fr", "See [that](#id).", "Voir [cela](#autre).", "link has"},
		{"en zh", "So.[^a]\n\n[^a]: Why.", "如此。[^b]\n\n[^b]: 因为。", `link has the mark of the footnote "b"`},
		{"en zh", "```\nif a:\n  b\n```", "```\nif a:\nb\n```", "code has"},
		{"en zh", "![A map](en.png)", "![地图](zh.png)", ""},
		{"en zh", "![A map](en.png)", "地图", "link lacks a picture"},
		{"en zh", "Write `Disallow: /`.", "写 `Allow: /`。", `code has the code "Allow: /"`},
		{"en zh", "Write `User-agent: *`, since `*` is all.", "写 `User-agent: *`，即全部。", ""},
		{"en zh", "```\nAllow: / # for all\n```", "```\nAllow: / # 全部\n```", ""},
		{"en zh", "```\nAllow: /a\n```", "```\nAllow: /b\n```", "code has"},

		{"en zh", "It took {{a minutes}}.", "用时 {{a hours}}。", "unit gives {{a}} the unit hours where the source has minutes"},
		{"en zh", "It took {{a minutes}} and {{b}}.", "用时 {{a}} 分和 {{b hours}}。", ""},
		{"en ru", "In {{a minutes}}.", "За {{a own}}.", ""},
		{"en zh", list, "- 一。\n- 二。", "item has 2 of the source's 3 list items"},
		{"en zh", table, "| 甲 |\n|-|\n| X |", "item has 2 of the source's 3 table rows"},

		{"en zh", "Cycling rose in the north. Prices held.", "骑行 rose in the north。价格未变。", `mixed is partly in the source's language, from "rose in the north"`},
		{"en fr", "It rose. The reason is not known.", "Il a monté. The reason is not known.", "mixed"},
		{"zh en", "北方骑自行车的人明显增加了。", "In the north 骑自行车的人明显增加了.", "mixed"},
		{"en zh", "See [how the top sites block crawlers](/a).", "见[how the top sites block crawlers](/a)。", ""},
		{"en ar", "It is called “what the top sites declare”.", "عنوانه «what the top sites declare».", ""},
		{"en zh", "The Department of Health and Human Services says so.", "Department of Health and Human Services 如是说。", ""},
		{"en zh", "See https://a.org/a/very/long/path here.", "见 https://a.org/a/very/long/path。", ""},
		{"en en-GB", "The reason is not known.", "The reason is not known.", ""},
	} {
		languages := strings.Fields(c[0])
		check := Check{languages[0], languages[1], func(unit string) bool { return unit == "own" }, func(id string) bool { return id == "#id" }, false}
		read := func(text string) []prose.Passage { return prose.Parse("", []byte(text), new(diag.List)).Passages() }
		var got []string
		for _, f := range check.Find(read(c[1]), read(c[2])) {
			got = append(got, f.Kind+" "+f.Message)
		}
		if len(got) != min(len(c[3]), 1) || !strings.HasPrefix(strings.Join(got, ""), c[3]) {
			t.Errorf("%q as %q: got %q, want %q", c[1], c[2], got, c[3])
		}
	}
}

// A text has its own numbers, however they are written.
func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{"1,2.3 000 万万〇 0.0亿", "007 1'000 ٣٫٥ 2 million 1.2.3万"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		passages := prose.Parse("", []byte(strings.ToValidUTF8(text, "")), new(diag.List)).Passages()
		if got := (Check{SourceLang: "en", Lang: "en"}).numbers(passages, passages); got != nil {
			t.Error(got)
		}
	})
}
