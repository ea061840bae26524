package prose

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/picture"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/yuin/goldmark/ast"
)

var imageTypes = map[string]string{
	".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml",
}

func pictureName(node *ast.Image) string {
	name, _ := url.PathUnescape(strings.TrimPrefix(string(node.Destination), "./"))
	return name
}

// Pictures lists the site's files that the text would show as pictures.
func (d *Document) Pictures() (files []string) {
	walk(d.Body.root, func(node ast.Node) {
		if image, ok := node.(*ast.Image); ok && source.IsLocal(pictureName(image)) {
			files = append(files, path.Join(path.Dir(d.File), pictureName(image)))
		}
	})
	return files
}

// image puts a picture inside the page, which loads nothing from elsewhere.
func (r *rendering) image(node *ast.Image) rich.Text {
	name := pictureName(node)
	kind, alt := imageTypes[strings.ToLower(path.Ext(name))], r.inline(node, false).String()
	var data []byte
	err := errors.New(
		"a picture must be a PNG, JPEG, GIF, WebP or SVG file beside the Markdown, and stand in its body; copy it there and give only its name")
	switch {
	case r.imageBytes > maxRepeated:
		err = diag.ErrReported
	case r.Files != nil && kind != "" && source.IsLocal(name):
		name = path.Join(path.Dir(r.pos.File), name)
		data, err = source.Bytes(r.Files, name)
		if err != nil { // %v drops the error's own position, so that the Markdown's line is named
			err = fmt.Errorf("the picture %v", err)
		} else {
			data, err = picture.Strip(data)
			if err != nil {
				err = fmt.Errorf("the picture %s %v", name, err)
			}
		}
		r.imageBytes += len(data)
		if r.imageBytes > maxRepeated {
			err = fmt.Errorf("the page's pictures come to more than %d MiB; make them smaller", maxRepeated>>20)
		}
	}
	if r.Problems.Add(r.posOf(node), err) {
		return rich.Plain(alt)
	}
	r.images[name] = cmp.Or(r.images[name], r.posOf(node))
	return rich.Image("data:image/"+kind+";base64,"+base64.StdEncoding.EncodeToString(data), alt)
}
