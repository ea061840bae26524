package publish

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/picture"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
)

// forHosts are the hidden files and folders that web hosts read.
var forHosts = []string{".well-known", ".nojekyll", ".htaccess", ".domains", ".assetsignore"}

// IsStaticName reports whether a file or folder of this name in static/ is published. Hidden files are not, nor is
// what editors and file managers leave.
func IsStaticName(name string) bool {
	isBackup := strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		strings.HasPrefix(name, "~$")
	return slices.Contains(forHosts, name) || !strings.HasPrefix(name, ".") && !paths.IsLitter(name) && !isBackup
}

// privateKey matches a key of OpenSSL, OpenSSH, OpenPGP, PuTTY or age, also inside JSON, but not a mention of a key.
var privateKey = pattern.Lazy(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?s:.{0,300}?)[A-Za-z0-9+/]{40}|` +
	`PuTTY-User-Key-File-[0-9]: |AGE-SECRET-KEY-1[0-9A-Z]{50}`)

// Limits in bytes.
const (
	searchedForKeys = 64 << 10 // at the start of a file
	largestPicture  = 128 << 20
)

// Static returns a file of static/ as it is published. A picture loses its metadata. A private key is refused, and
// so is the secret of a withheld file.
func Static(site fs.FS, name string) (outdir.File, error) {
	if picture.HasPictureExtension(name) {
		stored, err := source.BytesUpTo(site, name, largestPicture, "make it smaller, or put it in a zip file")
		if err != nil {
			return outdir.File{}, err
		}
		stripped, err := stripPicture(name, stored)
		if err != nil || bytes.Equal(stripped, stored) {
			return outdir.Stored(site, name), err
		}
		return outdir.File{Data: stripped}, nil
	}
	file, err := source.Open(site, name)
	if err != nil {
		return outdir.File{}, err
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, searchedForKeys)) // copying the file reports an error
	if privateKey().Match(start) || fold.Contains([]string{".p12", ".pfx", SaltFile("")}, path.Ext(name)) {
		return outdir.File{}, errors.New(
			"this is a private key, and all that is in static/ becomes public; move it out of the site")
	}
	return outdir.Stored(site, name), nil
}

// stripPicture takes the metadata out of a picture.
func stripPicture(name string, stored []byte) ([]byte, error) {
	stripped, err := picture.Strip(stored)
	if err != nil {
		err = diag.At(diag.Pos{File: name}, "the picture %v", err)
	}
	return stripped, err
}
