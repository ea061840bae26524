package paths

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file knows which names other systems refuse, and which they make unasked.

// IsLitter reports whether a file manager or an archiver leaves a file or folder of this name wherever it looks.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, "._") ||
		slices.ContainsFunc(litter, func(other string) bool { return strings.EqualFold(name, other) })
}

var (
	litter = []string{
		".DS_Store", ".localized", "Icon\r", "__MACOSX", "Thumbs.db", "ehthumbs.db",
		"desktop.ini", ".directory", "@eaDir",
	}
	device = pattern.Lazy(`(?i)^(?:con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(?:\.|$)`)
)

// Unportable says why Windows refuses the name of a file or folder, such as "ends in a dot or a space". The result is
// empty for a name that Windows accepts.
func Unportable(name string) string {
	switch {
	case strings.ContainsAny(name, `<>"|?*`):
		return `holds one of < > " | ? *`
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return "ends in a dot or a space"
	case device().MatchString(name):
		return "is that of a device"
	}
	return ""
}

// CheckFolderName flags a report or guide whose folder not every system can hold beside the others.
func CheckFolderName(name string, others []string, pos diag.Pos, problems *diag.List) {
	if fault := Unportable(name); fault != "" {
		problems.Flag(diag.UnportableName.Of(name), pos,
			"Windows cannot make the folder %s, whose name %s; rename it", name, fault)
	}
	for _, other := range others {
		if other != name && strings.EqualFold(other, name) {
			problems.Flag(diag.UnportableName.Of(name), pos,
				"%s and %s differ only by case, so Windows and macOS take them for one folder; rename one", name, other)
		}
	}
}
