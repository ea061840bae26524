package prose

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// Each line that says "secret" holds a note, wherever it stands.
var linesWithNotes = []string{
	"<!-- secret -->", "<!--\nsecret\n\nsecret\n-->", "A<!-- secret -->b {{x}}", "A <!-- secret\nsecret --> b", "<!-- secret --> and text",
	"> <!-- secret\n> secret -->", "> a <!-- secret\n> secret --> b", "- a\n\n  <!-- secret -->\n- b <!-- secret -->", "## H <!-- secret -->",
	"**a<!-- secret -->**", "[a<!-- secret -->](https://example.org/)", "| a |\n|---|\n| b <!-- secret --> |", "a[^n]\n\n[^n]: b <!-- secret -->",
	"[//]: # (secret)", "[note]: <> 'secret'", "[a]\n\n[a]: https://example.org/a\n[b]: https://example.org/secret", "[//]: #\n  (secret)",
	"`<!-- code -->`", "```\n<!-- code -->\n[a]: b\n```", "其中<!-- secret -->的", "A plain line.",
}

func TestWithoutCommentsRendersAsBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(28, 1))
	for range 300 {
		var blocks []string
		for _, i := range random.Perm(len(linesWithNotes))[:1+random.IntN(5)] {
			blocks = append(blocks, linesWithNotes[i])
		}
		file := "---\n# secret\ntitle: \"No. #1<!-- secret -->\" # secret\nsummary: |\n  a # b\n---\n" + strings.Join(blocks, "\n\n") + "\n"
		public := string(WithoutComments([]byte(file)))
		before, problems := show("zh", file)
		after, _ := show("zh", public)
		if problems != "" || strings.Contains(public, "secret") || body(after) != body(before) || after.Title != before.Title || after.Summary != before.Summary {
			t.Fatalf("%s\nbecomes\n%s\nand shows\n%s\nin place of\n%s\n%s", file, public, body(after), body(before), problems)
		}
		if again := string(WithoutComments([]byte(public))); again != public {
			t.Fatalf("%s\nchanges again, to\n%s", public, again)
		}
	}
}

func TestInlineWithoutComments(t *testing.T) {
	for label, want := range map[string]string{"a<!-- b -->c": "a<!-- -->c", "`<!-- b -->`": "`<!-- b -->`", "<!-- b": "<!-- b"} {
		if got := InlineWithoutComments(label); got != want {
			t.Errorf("%q becomes %q", label, got)
		}
	}
}
