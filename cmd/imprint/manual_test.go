package main

import (
	"go/ast"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/yuin/goldmark"
	markdown "github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/imprint/imprint/internal/base/tomlfile"
)

var repository = os.DirFS("../..")

// A manualPage is what the tests need of a Markdown file.
type manualPage struct {
	links, anchors []string
	code           []string // the spans in backticks
}

// readManual returns the manual, the changelog and every README, by their paths in the repository.
func readManual(t *testing.T) map[string]manualPage {
	pages := map[string]manualPage{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "examples/*/README.md", "internal/*/README.md"} {
		names, err := fs.Glob(repository, pattern)
		if len(names) == 0 {
			t.Fatalf("no file fits %s: %v", pattern, err)
		}
		for _, name := range names {
			source, err := fs.ReadFile(repository, name)
			noError(t, err)
			pages[name] = parseManualPage(source)
		}
	}
	return pages
}

func parseManualPage(source []byte) (page manualPage) {
	notInAnchor := regexp.MustCompile(`[^\pL\pN_ -]`)
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	markdown.Walk(tree, func(node markdown.Node, entering bool) (markdown.WalkStatus, error) {
		if !entering {
			return markdown.WalkContinue, nil
		}
		switch node := node.(type) {
		case *markdown.Link:
			page.links = append(page.links, string(node.Destination))
		case *markdown.Image:
			page.links = append(page.links, string(node.Destination))
		case *markdown.CodeSpan:
			var code string
			for part := node.FirstChild(); part != nil; part = part.NextSibling() {
				code += string(part.(*markdown.Text).Value(source))
			}
			page.code = append(page.code, code)
		case *markdown.Heading: // GitHub's rule for anchors
			words := notInAnchor.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			page.anchors = append(page.anchors, strings.ReplaceAll(words, " ", "-"))
		}
		return markdown.WalkContinue, nil
	})
	return page
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	pages := readManual(t)
	for name, page := range pages {
		for _, link := range page.links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			target, anchor, hasAnchor := strings.Cut(link, "#")
			if target == "" {
				target = path.Base(name)
			}
			target = path.Join(path.Dir(name), target)
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, link)
			} else if hasAnchor && !slices.Contains(pages[target].anchors, anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", name, link)
			}
		}
		if folder := path.Dir(name); folder == "docs/guides" || folder == "docs/reference" {
			if !slices.Contains(pages["docs/README.md"].links, strings.TrimPrefix(name, "docs/")) {
				t.Errorf("the manual's first page does not list %s", name)
			}
		}
	}
}

func TestCommentsNamePagesThatExist(t *testing.T) {
	t.Parallel()
	pages, places, mention := readManual(t), token.NewFileSet(), regexp.MustCompile(`\bdocs/[\w/-]+\.md`)
	for _, files := range parseSources(t, places) {
		for _, file := range files {
			for _, comment := range file.Comments {
				for _, name := range mention.FindAllString(comment.Text(), -1) {
					if _, exists := pages[name]; !exists {
						t.Errorf("%s: there is no %s", places.Position(comment.Pos()), name)
					}
				}
			}
		}
	}
}

// A command's flags must stand in the span that shows the command. Only those of init have a table of their own.
func TestReferenceHasEveryCommandAndFlag(t *testing.T) {
	t.Parallel()
	spans := readManual(t)["docs/reference/commands.md"].code
	var check func(command *cobra.Command)
	check = func(command *cobra.Command) {
		name := strings.TrimPrefix(command.CommandPath(), "imprint ")
		shown := slices.DeleteFunc(slices.Clone(spans), func(span string) bool { return !strings.HasPrefix(span, name+" ") })
		if len(shown) == 0 {
			t.Errorf("commands.md lacks %s", name)
		}
		if name == "init" || !command.HasParent() {
			shown = spans
		}
		words := strings.FieldsFunc(strings.Join(shown, " "), func(r rune) bool { return strings.ContainsRune(" []", r) })
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if !slices.Contains(words, "--"+flag.Name) {
				t.Errorf("commands.md lacks --%s of %s", flag.Name, name)
			}
		})
		for _, below := range command.Commands() {
			check(below)
		}
	}
	check(new(app).rootCommand())
}

func TestReferenceHasEveryKey(t *testing.T) {
	t.Parallel()
	var code []string
	for name, page := range readManual(t) {
		if path.Dir(name) == "docs/reference" {
			code = append(code, page.code...)
		}
	}
	shown, keys := strings.Join(code, "\n"), tomlKeys(t)
	if len(keys) < 90 {
		t.Fatalf("too few keys were found: %v", slices.Sorted(maps.Keys(keys)))
	}
	for key, place := range keys {
		// A key is shown alone, as a table's header, or before its value.
		if !regexp.MustCompile(`(?m)^\[*` + key + `(\]*$|\.)|\b` + key + ` =`).MatchString(shown) {
			t.Errorf("%s: the reference lacks the key %s", place, key)
		}
	}
}

// tomlKeys finds the keys that the code reads: the literals that it passes to the methods of a tomlfile.Table. Measures
// and forms of groups are keys too, and their own packages check the manual for them.
func tomlKeys(t *testing.T) map[string]token.Position {
	keys, places, table := map[string]token.Position{}, token.NewFileSet(), reflect.TypeFor[*tomlfile.Table]()
	for folder, files := range parseSources(t, places) {
		if !strings.Contains(folder, "compute") && !strings.Contains(folder, "config") {
			continue
		}
		for _, file := range files {
			if strings.HasSuffix(places.File(file.Pos()).Name(), "_test.go") {
				continue
			}
			for node := range ast.Preorder(file) {
				call, isCall := node.(*ast.CallExpr)
				if !isCall || len(call.Args) == 0 {
					continue
				}
				selector, isMethod := call.Fun.(*ast.SelectorExpr)
				literal, isLiteral := call.Args[0].(*ast.BasicLit)
				if !isMethod || !isLiteral {
					continue
				}
				key, _ := strconv.Unquote(literal.Value)
				if _, reads := table.MethodByName(selector.Sel.Name); reads && regexp.MustCompile(`^\w+$`).MatchString(key) {
					keys[key] = places.Position(call.Pos())
				}
			}
		}
	}
	return keys
}
