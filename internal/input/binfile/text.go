package binfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"
)

// A Charset turns a file's texts into UTF-8.
type Charset struct {
	name    string // empty if neither the file nor the user names one
	decoder transform.Transformer
	buffer  []byte
}

// NewCharset takes a WHATWG label. Without one, texts must be UTF-8, as ASCII is: any other reading would be a guess.
func NewCharset(label string) (*Charset, error) {
	codec, err := htmlindex.Get(cmp.Or(label, "utf-8"))
	if err != nil {
		return nil, fmt.Errorf("its texts are in the unknown encoding %s; %s", diag.Quote(label), giveEncoding)
	}
	c := &Charset{name: label, decoder: codec.NewDecoder()}
	if name, _ := htmlindex.Name(codec); name == "utf-8" {
		c.decoder = encoding.UTF8Validator
	}
	return c, nil
}

const giveEncoding = "give the right one with --encoding, such as windows-1252, gbk or shift_jis"

// Decode returns a text in UTF-8, which stays valid until the next call. Programs cut a text to the
// width of its field in bytes, so half a character at its end is dropped.
func (c *Charset) Decode(text []byte) ([]byte, error) {
	if !slices.ContainsFunc(text, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return text, nil
	}
	c.buffer = slices.Grow(c.buffer[:0], 3*len(text))[:3*len(text)] // no byte becomes more than three
	c.decoder.Reset()
	size, _, err := c.decoder.Transform(c.buffer, text, c.name == "")
	isLossy := c.decoder != encoding.UTF8Validator && bytes.ContainsRune(c.buffer[:size], utf8.RuneError)
	switch {
	case !isLossy && (err == nil || err == transform.ErrShortSrc):
		return c.buffer[:size], nil
	case c.name == "":
		return nil, errors.New("the file names no encoding, and a text is not UTF-8; " + giveEncoding)
	}
	return nil, fmt.Errorf("a text is not in the encoding %s; %s", c.name, giveEncoding)
}

// Text is Decode for a name or label. It records a failure in r.
func (c *Charset) Text(r *Reader, text []byte) string {
	text, err := c.Decode(text)
	r.Fail(err)
	return string(text)
}
