package python

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

// everyCharacter lists the codes of one or two bytes that the encoding defines
// beyond ASCII.
func everyCharacter(t *testing.T, encoding string) (codes []string) {
	codec, err := htmlindex.Get(encoding)
	if err != nil {
		t.Fatal(err)
	}
	decoder := codec.NewDecoder()
	add := func(code ...byte) bool {
		text, _ := decoder.String(string(code))
		defined := !strings.ContainsRune(text, '\ufffd')
		if defined && (encoding != "big5" || isPlainBig5(code)) {
			codes = append(codes, string(code))
		}
		return defined
	}
	for lead := 0x80; lead <= 0xff; lead++ {
		if !add(byte(lead)) {
			for trail := 0x40; trail <= 0xff; trail++ {
				add(byte(lead), byte(trail))
			}
		}
	}
	return codes
}

// isPlainBig5 leaves out the Hong Kong supplement and some symbols, where
// Python's table falls short of the standard's.
func isPlainBig5(code []byte) bool {
	within := func(first, last string) bool { return first <= string(code) && string(code) <= last }
	return within("\xa1\x40", "\xc6\x7e") && !within("\xa2\x41", "\xa2\x42") && !within("\xa3\xc0", "\xa3\xe0") || within("\xc9\x40", "\xf9\xfe")
}

// Python's codecs and the standard's tables disagree on some characters, such
// as ① and ～ in EUC-JP or € in GBK.
func TestEveryCharacter(t *testing.T) {
	t.Parallel()
	bundles := map[string]files{}
	for encoding := range strings.FieldsSeq(`ibm866 iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-8-i iso-8859-10
		iso-8859-13 iso-8859-14 iso-8859-15 iso-8859-16 koi8-r koi8-u macintosh windows-874 windows-1250 windows-1251 windows-1252 windows-1253
		windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 x-mac-cyrillic gbk gb18030 big5 euc-jp shift_jis euc-kr`) {
		// An attribute carries the cell into metrics.json as it is.
		bundles[encoding] = files{
			"data/r/d.csv":       "id,t\n1,<" + strings.Join(everyCharacter(t, encoding), "") + ">\n",
			"data/r/report.toml": specHead + fmt.Sprintf("encoding = %q\nkey = 'id'\n[groups]\ng = { top = 1, sort = 'id', attributes = ['t'] }", encoding),
		}.publish(t)
	}
	agree(t, bundles)
}
