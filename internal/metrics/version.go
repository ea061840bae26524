package metrics

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
)

// Version is a report's version, X.Y.
type Version struct{ Major, Minor int }

// ParseVersion reads "1.0". Leading zeros are refused, so each version has
// one spelling and one URL.
func ParseVersion(text string) (Version, error) {
	major, minor, _ := strings.Cut(text, ".")
	var v Version
	v.Major, _ = strconv.Atoi(major)
	v.Minor, _ = strconv.Atoi(minor)
	if v.Major < 0 || v.Minor < 0 || v.String() != text {
		return Version{}, fmt.Errorf(`%s is not a version; write two numbers, such as "1.0"`, diag.Quote(text))
	}
	return v, nil
}

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Folder is the version as URLs and folders spell it, such as "v1.0".
func (v Version) Folder() string { return "v" + v.String() }

// Compare orders versions by number: 1.10 is newer than 1.9.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor))
}

// MarshalText implements encoding.TextMarshaler.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Version) UnmarshalText(text []byte) (err error) {
	*v, err = ParseVersion(string(text))
	return err
}
