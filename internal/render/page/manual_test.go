package page

import (
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/templates"
)

func manual(t *testing.T) string {
	text, err := os.ReadFile("../../../docs/reference/theme.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Sites' own templates rely on the fields that the manual lists, so none may
// vanish, and a new one must be listed.
func TestManualListsTheTemplateData(t *testing.T) {
	text, seen := manual(t), map[reflect.Type]bool{reflect.TypeFor[rich.Text](): true}
	var check func(reflect.Type)
	check = func(kind reflect.Type) {
		for kind.Kind() == reflect.Slice || kind.Kind() == reflect.Pointer {
			kind = kind.Elem()
		}
		if kind.Kind() != reflect.Struct || seen[kind] {
			return
		}
		seen[kind] = true
		var fields, listed []string
		for field := range kind.Fields() {
			if field.IsExported() {
				fields = append(fields, field.Name)
				check(field.Type)
			}
		}
		_, row, _ := strings.Cut(text, "\n| "+kind.Name()+" | ")
		row, _, _ = strings.Cut(row, " |\n")
		for name := range strings.SplitSeq(regexp.MustCompile(" \\(.*?\\)|`").ReplaceAllString(row, ""), ", ") {
			if _, method := kind.MethodByName(name); !method {
				listed = append(listed, name)
			}
		}
		if !slices.Equal(fields, listed) {
			t.Errorf("%s has %v, and docs/reference/theme.md lists %v", kind.Name(), fields, listed)
		}
	}
	for _, data := range []any{ReportPage{}, GuidePage{}, HomePage{}, VersionsPage{}, ComparisonPage{}, ForwardPage{}, RemovedPage{}, DoorsPage{}, RowsPage{}, CardPage{}, ListPage{}, SearchPage{}, Exhibit{}, Highlights{}, WrittenTable{}, exhibit.Example{}} {
		check(reflect.TypeOf(data))
	}
}

func TestManualListsTheFiles(t *testing.T) {
	text := manual(t)
	names, _ := fs.Glob(templates.FS, "*")
	names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(text, "`"+name+"`") })
	if len(names) > 0 {
		t.Errorf("docs/reference/theme.md lacks %v", names)
	}
}
