package picture

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
)

var (
	// editorAttribute matches an attribute in a namespace, or the one in which draw.io keeps its whole document.
	editorAttribute = pattern.Lazy(`\s+([\w.-]+:[\w.-]+|content)\s*=\s*(?:"[^"]*"|'[^']*')|"[^"]*"|'[^']*'`)
	embedded        = pattern.Lazy(`(data:image/[\w.+-]+;base64,)((?:[A-Za-z0-9+/=\s]|&#(?:10|13|x[aAdD]);)+)`)
	lineBreak       = pattern.Lazy(`\s|&#\w+;`)
)

// stripSVG leaves out comments, descriptions and all that editors add, and strips the pictures inside.
func stripSVG(data []byte) ([]byte, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var kept []byte
	for dropping := 0; ; { // how deep it is inside an element that is left out
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err == io.EOF {
			return stripEmbedded(kept)
		} else if err != nil {
			return nil, errDamaged
		}
		text := data[start:decoder.InputOffset()]
		switch token := token.(type) {
		case xml.StartElement:
			if dropping > 0 || !isDrawn(token.Name) {
				dropping++
			}
			text = editorAttribute().ReplaceAllFunc(text, drawnAttribute)
		case xml.EndElement:
			if dropping > 0 {
				dropping, text = dropping-1, nil
			}
		case xml.Comment:
			text = nil
		case xml.ProcInst:
			if !strings.HasPrefix(token.Target, "xml") {
				text = nil
			}
		}
		if dropping == 0 {
			kept = append(kept, text...)
		}
	}
}

func isDrawn(element xml.Name) bool {
	return slices.Contains([]string{"", "svg", "xhtml", "html"}, element.Space) &&
		!slices.Contains([]string{"metadata", "title", "desc"}, element.Local)
}

// drawnAttribute returns a match of editorAttribute, or nil if no browser reads it.
func drawnAttribute(match []byte) []byte {
	name := editorAttribute().FindSubmatch(match)[1]
	if space, _, _ := strings.Cut(string(name), ":"); slices.Contains([]string{"", "xml", "xmlns", "xlink"}, space) {
		return match
	}
	return nil
}

func stripEmbedded(svg []byte) ([]byte, error) {
	var failure error
	svg = embedded().ReplaceAllFunc(svg, func(match []byte) []byte {
		parts := embedded().FindSubmatch(match)
		encoded := lineBreak().ReplaceAllString(string(parts[2]), "")
		inner, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil {
			failure = errDamaged
			return nil
		}
		stripped, err := Strip(inner)
		failure = cmp.Or(failure, err)
		if bytes.Equal(stripped, inner) {
			return match
		}
		return base64.StdEncoding.AppendEncode(bytes.Clone(parts[1]), stripped)
	})
	return svg, failure
}
