package main

import (
	"image/png"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

func sampleWithExtras(t *testing.T) fixture {
	f := brandedSample(t)
	f.add("imprint.toml", `extras = ["pdf", "card"]`)
	return f
}

// inEnvironment runs a command that must end with a code as a program of its own, and returns all that it printed.
func (f fixture) inEnvironment(setting string, want int, args ...string) string {
	command := exec.Command("imprint", args...)
	command.Dir, command.Env = f.dir, append(os.Environ(), setting)
	output, _ := command.CombinedOutput()
	if code := command.ProcessState.ExitCode(); code != want {
		f.fatalf("imprint %q: exit code %d, want %d\n%s", args, code, want, output)
	}
	return string(output)
}

func TestExtrasAreSealedWithEachLanguage(t *testing.T) {
	t.Parallel()
	need.Program(t, "chromium")
	need.Program(t, "pdfinfo")
	need.Fonts(t, "Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans Arabic")
	f := sampleWithExtras(t)
	f.edit("content/research/r/en.md", "We found", "[In print](report.pdf), we found")
	f.edit("content/research/r/zh.md", "戴脚环的鸟占", "[打印版](report.pdf)：戴脚环的鸟占")
	f.edit("unused/ja.md", "足環があったのは", "[印刷版](report.pdf)：足環があったのは")
	f.ok("translate", "accept", "zh")
	again := f.copy(t)
	f.ok("freeze", "r")
	again.ok("freeze", "r")
	again.same(again.tree("releases"), f.tree("releases"))

	f.addJapanese()
	f.edit("imprint.toml", `"ja"`, `"ja", "ar"`)
	f.write("content/research/r/ar.md", "---\ntitle: الطيور\nsummary: نسبتها {{ringed}}\n---\n## النتائج {#findings}\n\n[وجدنا](report.pdf) {{ringed full}}\n\n{{chart by_place}}\n\n## أسئلة {#faq}\n\n### هل منها ثقيل؟ {#heavy}\n\nنعم {{heavy}}\n")
	f.write("locales/r/ar.toml", `figures.by_place.title = "حسب المكان"`)
	f.ok("translate", "accept", "ar")
	f.ok("freeze", "r")
	f.ok("build")
	f.holds(f.ok("verify"), "intact")
	for lang, want := range map[string]string{"en": "Ringed birds", "zh": "环志鸟类", "ja": "足環のある鳥", "ar": "الطيور"} {
		dir, address := "public/"+lang+"/research/r/v1.0/", "https://example.org/lab/"+lang+"/research/r/v1.0/"
		f.holds(f.read(dir+"index.html"), `"og:image" content="`+address+`card.png"`, `"citation_pdf_url" content="`+address+`report.pdf"`, `<a href="report.pdf" download=`)
		f.holds(f.outside("pdfinfo", "-isodates", dir+"report.pdf"), want, "2026-01-10T00:00:00Z", "(A4)")
		f.holds(f.outside("pdftotext", dir+"report.pdf", "-"), "37.5", address)
		links := f.outside("pdfinfo", "-url", dir+"report.pdf")
		f.holds(links, address+"#", "https://example.org/lab/"+lang+"/research/r/versions/")
		if local := regexp.MustCompile(`file:|127\.0|imprint-print`).FindString(links + f.read(dir+"report.pdf")); local != "" {
			t.Errorf("%s: the PDF file holds %s", lang, local)
		}
		card, err := png.Decode(strings.NewReader(f.read(dir + "card.png")))
		f.check(err)
		if r, g, b, _ := card.At(600, 5).RGBA(); card.Bounds().Dx() != 1200 || card.Bounds().Dy() != 630 || [3]uint32{r >> 8, g >> 8, b >> 8} != [3]uint32{0x7a, 0x1f, 0x5c} {
			t.Errorf("%s: the card has %v, and the colour %v", lang, card.Bounds(), card.At(600, 5))
		}
	}
}

func TestNothingIsSealedWithoutABrowser(t *testing.T) {
	t.Parallel()
	f := sampleWithExtras(t)
	f.holds(f.inEnvironment("PATH=", 1, "freeze", "r"), "imprint.toml:9: extras need Chromium", "nothing was frozen")
	f.holds(f.inEnvironment("PATH=", 1, "check"), "extras need Chromium")
	f.holds(f.exits(1, "freeze", "r", "--browser", "./absent"), "correct --browser")
	f.holds(f.exits(1, "freeze", "r", "--browser", "imprint"), "failed (exit status 2)")
	if len(f.tree("releases")) > 0 {
		t.Error("something was sealed")
	}
	f.inEnvironment("PATH=", 0, "build", "--drafts")
	f.edit("imprint.toml", `extras = ["pdf", "card"]`, "")
	f.inEnvironment("PATH=", 0, "freeze", "r")
	f.inEnvironment("PATH=", 0, "build")
	if page := f.read("public/en/research/r/v1.0/index.html"); strings.Contains(page, "report.pdf") || strings.Contains(page, "og:image") {
		t.Error("the page links to extras that it lacks")
	}
}

func TestNothingIsSealedWithoutAFont(t *testing.T) {
	t.Parallel()
	need.Program(t, "chromium")
	need.Fonts(t, "Noto Sans", "Noto Sans CJK SC")
	f := sampleWithExtras(t)
	f.write("fonts.conf", `<fontconfig><include>/etc/fonts/fonts.conf</include><selectfont><rejectfont>
		<pattern><patelt name="lang"><string>zh-cn</string></patelt></pattern><glob>*CJK*</glob><glob>*Droid*</glob><glob>*wqy*</glob></rejectfont></selectfont></fontconfig>`)
	said := f.inEnvironment("FONTCONFIG_FILE="+f.path("fonts.conf"), 1, "freeze", "r")
	f.holds(said, "zh/report.pdf of r cannot be made: no installed font has ")
	if strings.Contains(said, "en/report.pdf") {
		t.Errorf("English needs no Chinese font:\n%s", said)
	}
	f.write("templates/fonts.css", `[lang]:lang(zh) { font-family: "Absent Hei", sans-serif; }`)
	f.holds(f.exits(1, "freeze", "r"), `none of the theme's fonts for this language is installed`, `"Absent Hei"`)
	if len(f.tree("releases")) > 0 {
		t.Error("something was sealed")
	}
}
