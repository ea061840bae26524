package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// stages lists the project's folders in the order in which data passes through them.
var stages = []string{
	"internal/base", "charts", "locales", "templates", "internal/metrics", "internal/project", "internal/input",
	"internal/compute", "internal/robots", "internal/store", "internal/text", "internal/publish", "internal/render",
	"internal/build", "cmd", "tools",
}

// computeSteps does the same for the packages that a report.toml passes through.
var computeSteps = []string{"internal/compute/spec", "internal/compute/plan", "internal/compute/engine"}

func TestImportsFlowOneWay(t *testing.T) {
	t.Parallel()
	const module = "github.com/imprint/imprint/"
	list, err := exec.Command("go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "../../...").Output()
	if err != nil || len(list) == 0 {
		t.Fatal("go list:", err)
	}
	placeIn := func(folders []string, pkg string) int {
		return slices.IndexFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", module+folder+"/") })
	}
	for line := range strings.Lines(string(list)) {
		pkg, imports := strings.Fields(line)[0], strings.Fields(line)[1:]
		if placeIn(stages, pkg) < 0 {
			t.Errorf("%s belongs to no stage", pkg)
		}
		for _, imported := range imports {
			for _, order := range [][]string{stages, computeSteps} {
				if own := placeIn(order, pkg); own >= 0 && placeIn(order, imported) > own {
					t.Errorf("%s imports %s, from a later stage", pkg, imported)
				}
			}
			if imported == "testing" && !strings.HasPrefix(pkg, module+"tools/") {
				t.Errorf("%s imports testing outside its tests", pkg)
			}
		}
	}
}

// A folder of internal/ is a package, whose comment introduces it, or has a README that lists its packages.
func TestEveryStageIsIntroduced(t *testing.T) {
	t.Parallel()
	for dir, files := range parseSources(t, token.NewFileSet()) {
		if !strings.HasPrefix(filepath.ToSlash(dir), "../../internal/") {
			continue
		}
		if !slices.ContainsFunc(files, func(file *ast.File) bool {
			return strings.HasPrefix(file.Doc.Text(), "Package "+filepath.Base(dir)+" ")
		}) {
			t.Errorf("%s has no package comment", dir)
		}
		parent := filepath.Dir(dir)
		readme, _ := os.ReadFile(filepath.Join(parent, "README.md"))
		own, _ := filepath.Glob(filepath.Join(parent, "*.go"))
		if filepath.Base(parent) != "internal" && own == nil && !strings.Contains(string(readme), "| `"+filepath.Base(dir)+"` |") {
			t.Errorf("the README of %s does not list %s", parent, filepath.Base(dir))
		}
	}
}

var loneString = regexp.MustCompile("^\\s*(\"([^\"\\\\]|\\\\.)*\"|`[^`]*`)[,)} +]*$")

// A message may be longer, on a line of its own, so that it can be searched for.
func TestLinesFit(t *testing.T) {
	t.Parallel()
	places := token.NewFileSet()
	parseSources(t, places)
	for file := range places.Iterate {
		text, _ := os.ReadFile(file.Name())
		for i, line := range strings.Split(string(text), "\n") {
			width := utf8.RuneCountInString(strings.ReplaceAll(line, "\t", "    "))
			if width > 120 && !loneString.MatchString(line) && !strings.HasSuffix(file.Name(), "_test.go") {
				t.Errorf("%s:%d is %d columns wide", file.Name(), i+1, width)
			}
		}
	}
}

// A pattern is compiled at its first use, so a bad one could hide on a rare path.
func TestEveryPatternCompiles(t *testing.T) {
	t.Parallel()
	places, count := token.NewFileSet(), 0
	for _, files := range parseSources(t, places) {
		// Imports are not followed, so the checker reports errors. It still works out the constants.
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		(&types.Config{Error: func(error) {}}).Check("", places, files, info)
		for _, file := range files {
			for node := range ast.Preorder(file) {
				call, ok := node.(*ast.CallExpr)
				if !ok || types.ExprString(call.Fun) != "pattern.Lazy" {
					continue
				}
				count++
				if value := info.Types[call.Args[0]].Value; value == nil {
					t.Errorf("%s: the pattern is not a constant", places.Position(call.Pos()))
				} else if _, err := regexp.Compile(constant.StringVal(value)); err != nil {
					t.Errorf("%s: %v", places.Position(call.Pos()), err)
				}
			}
		}
	}
	if count == 0 {
		t.Error("no pattern was found")
	}
}

// Two rules of docs/development/architecture.md that the compiler does not know.
func TestCodeKeepsItsConventions(t *testing.T) {
	t.Parallel()
	places := token.NewFileSet()
	for _, files := range parseSources(t, places) {
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if fault := conventionFault(node, file.Name.Name); fault != "" {
					t.Errorf("%s: %s", places.Position(node.Pos()), fault)
				}
			}
		}
	}
}

// parseSources returns the project's Go files, tests too, by folder.
func parseSources(t *testing.T, places *token.FileSet) map[string][]*ast.File {
	folders := map[string][]*ast.File{}
	err := filepath.WalkDir("../..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules" || entry.Name() == ".tools":
			return fs.SkipDir
		case filepath.Ext(name) != ".go":
			return nil
		}
		file, err := parser.ParseFile(places, name, nil, parser.SkipObjectResolution|parser.ParseComments)
		folders[filepath.Dir(name)] = append(folders[filepath.Dir(name)], file)
		return err
	})
	if err != nil || len(folders) == 0 {
		t.Fatalf("read %d folders: %v", len(folders), err)
	}
	return folders
}

func conventionFault(node ast.Node, packageName string) string {
	var header ast.Stmt
	switch node := node.(type) {
	case *ast.IfStmt:
		header = node.Init
	case *ast.SwitchStmt:
		header = node.Init
	case *ast.SelectorExpr:
		if slices.Contains([]string{"Skip", "Skipf", "SkipNow"}, node.Sel.Name) && packageName != "need" {
			return "a test may skip only through package need"
		}
	}
	if assignment, ok := header.(*ast.AssignStmt); header != nil && (!ok || assignment.Tok != token.DEFINE) {
		return "the header of an if or switch may only declare; give this a line of its own"
	}
	return ""
}
