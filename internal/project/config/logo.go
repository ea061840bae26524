package config

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/picture"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/project/paths"
)

// maxLogo is in bytes. Every page and every chart's file holds a copy, for good.
const maxLogo = 100 << 10

// Logo reads a picture, and returns it as a data: URL.
func Logo(fsys fs.FS, name string) (string, error) {
	if !source.IsLocal(name) {
		return "", fmt.Errorf(`logo is not a path in the site; write it like "static/logo.svg"`)
	}
	data, err := source.Bytes(fsys, name)
	if err != nil {
		return "", fmt.Errorf("the logo %v", err)
	}
	data, err = picture.Strip(data)
	if err != nil {
		return "", fmt.Errorf("the logo %s %v", diag.Quote(name), err)
	}
	kind := http.DetectContentType(data)
	// No browser shows an SVG file that lacks its namespace.
	if strings.EqualFold(path.Ext(name), ".svg") && bytes.Contains(data, []byte("http://www.w3.org/2000/svg")) {
		kind = "image/svg+xml"
	}
	switch {
	case !strings.HasPrefix(kind, "image/"):
		return "", fmt.Errorf(
			"the logo %s is no picture that a browser shows; save it as PNG, JPEG or WebP, or as SVG in UTF-8 with its xmlns",
			diag.Quote(name))
	case len(data) > maxLogo:
		return "", fmt.Errorf(
			"the logo is larger than the limit of %d KiB, and every page holds it; save it as SVG, or about 100 pixels high",
			maxLogo>>10)
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}

// LogoIn returns the path of the logo that imprint.toml names, or "", whatever else is wrong with either file.
func LogoIn(fsys fs.FS) string {
	t := tomlfile.Read(fsys, paths.ConfigFile, new(diag.List))
	if t == nil || !source.IsLocal(t.String("logo")) {
		return ""
	}
	return t.String("logo")
}
