// Package picture takes the metadata out of a picture: where and when it was taken, by whom and with what, its
// thumbnails and its editor's notes. It keeps what each format needs for drawing, and never encodes the pixels again.
// Start with Strip, which hands each format to its own file.
package picture

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
)

var errDamaged = errors.New("is cut short or damaged, so its metadata cannot be taken out; save it again")

// Strip returns a PNG, JPEG, GIF, WebP or SVG file without its metadata. A file that has none keeps its bytes.
// The text of an error is meant to follow the picture's name: "is cut short or damaged, …".
func Strip(data []byte) ([]byte, error) {
	has := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case has(pngSignature):
		return stripPNG(data)
	case has("\xff\xd8\xff"):
		return stripJPEG(data)
	case has("GIF87a") || has("GIF89a"):
		return stripGIF(data)
	case has("RIFF") && len(data) >= 12 && string(data[8:12]) == "WEBP":
		return stripWebP(data)
	case bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff \t\r\n"), []byte("<")):
		return stripSVG(data)
	case has("II*\x00") || has("MM\x00*") || has("\xff\xfe") || has("\xfe\xff"), // TIFF or UTF-16
		bytes.Contains(data, []byte("Exif")) || bytes.Contains(data, []byte("xmpmeta")):
		return nil, errors.New(
			"is in a format whose metadata cannot be taken out; save it as JPEG or PNG, or as SVG in UTF-8",
		)
	}
	return data, nil
}

// HasPictureExtension reports whether a file's name is that of a picture.
func HasPictureExtension(name string) bool {
	extensions := strings.Fields(".png .jpg .jpeg .jfif .gif .webp .svg .avif .heic .heif .tif .tiff")
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}
